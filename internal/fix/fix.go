// Package fix turns remedies into text edits.
package fix

import "golang.org/x/tools/go/analysis"

// A Fix repairs one finding. All its edits lie in one file.
type Fix struct {
	Title string
	// Safe means that every input that worked before means the same afterwards.
	Safe  bool
	Edits []analysis.TextEdit
	// Needs lists the imports that the new text uses and the file lacks.
	Needs []Import
}

// An Import is an import declaration. Name is empty for the package's own name.
type Import struct {
	Name, Path string
}
