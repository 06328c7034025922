package defaults

import (
	"fmt"
	"net/http"

	"example.com/badliteral/defaults/releases"
)

// Literals are judged only in the package that has them.
func Callers(id string) {
	releases.Get(id)
	releases.Search(id)
}

const itemFormat = "https://h/%s/item"

func get(format, id string) {
	if format == itemFormat {
		format = fmt.Sprintf(format, id)
	}
	http.Get(format)
}

func Formats(id string) {
	get(itemFormat, id)
	http.Get("https://h/%s/item") // want `this percent sign starts no escape`
}
