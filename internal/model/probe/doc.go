// Package probe holds the tests that run each third-party row of the model
// against the real library. It is a module of its own so that urllint does not
// depend on those libraries.
//
// A probe knows how to reach a member of a library and what came out at the
// other end. It does not know the right answer: that is read from the row.
package probe
