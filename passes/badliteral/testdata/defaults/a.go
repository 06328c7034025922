package defaults

import "example.com/badliteral/defaults/releases"

// Literals are judged only in the package that has them.
func Callers(id string) {
	releases.Get(id)
	releases.Search(id)
}
