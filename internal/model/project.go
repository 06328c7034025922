package model

// Project is what a project declares about its own code.
//
// Names are spelled "import/path.Name" for a function, type or variable, and
// "import/path.Type.Name" for a method or field.
type Project struct {
	// Safe names types, fields, variables and functions whose values need no escaping.
	Safe []string
	// MultiSegment names types, fields, variables and functions whose values hold
	// slashes on purpose. A bare identifier matches every value of that name.
	MultiSegment []string
	// Escapers maps a function to the encoding of its result.
	Escapers map[string]Escaping
	// Sinks maps a function to the index of the argument that it uses as a URL.
	Sinks map[string]int
}

// Escaping is the encoding that a declared escaper applies.
type Escaping string

// The encodings that a project can declare.
const (
	EscapesQuery    Escaping = "query"    // like url.QueryEscape
	EscapesSegment  Escaping = "segment"  // like url.PathEscape
	EscapesPath     Escaping = "path"     // each segment, keeping slashes
	EscapesAnywhere Escaping = "anywhere" // every reserved byte, and space as %20
)
