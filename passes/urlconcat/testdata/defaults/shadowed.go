package defaults

import "fmt"

func Shadowed(term string) string {
	url := fmt.Sprintf("https://h/?page=%d", 1)
	url += "&q=" + term // want `term is not escaped in query value "q"`
	return url
}
