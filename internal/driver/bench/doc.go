// Package bench times urllint beside other linters on any module. It is all
// test code, so that installing urllint does not install it:
//
//	make bench DIR=path/to/module
//
// docs/performance.md describes the method.
package bench
