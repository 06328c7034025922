// Package report writes findings in each output format.
package report

// A Finding is a fault to report, free of syntax trees and file sets.
type Finding struct {
	Path       string // absolute; the real file, whatever //line directives say
	Start, End Point
	Check      string
	Message    string
	// Function is the enclosing declaration, such as "Client.Get", or empty.
	Function string
	// Latent means that a fix can uncover the finding, but not cause it.
	Latent bool
	Fix    *Fix
}

// A Point is a place in a file. Line and Column start at 1, and Column counts bytes.
type Point struct {
	Offset, Line, Column int
}

// A Fix is a repair of the finding's file.
type Fix struct {
	Title string
	Safe  bool
	Edits []Edit
	// Imports adds what the fixes of this file need, and is the same for each.
	Imports []Edit
}

// An Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	Start, End Point
	Text       string
}
