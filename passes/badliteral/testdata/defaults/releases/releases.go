package releases

import (
	"fmt"
	"net/http"
	"strings"
)

func fill(template, id string) string {
	if strings.Contains(template, "%s") {
		return fmt.Sprintf(template, id)
	}
	return template
}

func Get(id string) { http.Get(fill("https://h/%s/latest", id)) }

func Search(id string) { http.Get("https://h/" + id + "?q=a b") } // want `this space is not escaped`
