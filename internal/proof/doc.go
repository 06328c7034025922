// Package proof measures urllint against execution.
//
// It generates small programs that send or receive one value, runs them on
// awkward inputs through net/http's request writing and parsing, and so learns
// which ones corrupt the value. urllint must report those and no others, and
// every program that it rewrites must then deliver every input. The generator
// shares no code with the linter, and never predicts an outcome.
//
//	go test ./internal/proof
//	go test ./internal/proof -v -run TestLinter -programs 5000 -seed 2 -keep /tmp/programs
//
// A program depends only on the seed and its number. The flag -keep names a
// new directory, which receives the module as generated and as fixed.
// With -explain, failing programs are described even within the limits.
//
// The generator leaves out what no linter could judge: an exported function
// that is right only because of what another package passes to it, and encoded
// paths that are returned without a hint that they should have been decoded.
package proof
