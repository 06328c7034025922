// Package codec percent-encodes and decodes text as Go, browsers, JavaScript and Python
// each do, and works out whether a value survives the trip through a part of a URL.
//
// A [Dialect] is an encoder. Dialects differ in the [Set] of bytes they keep and in whether
// a space becomes + or %20; all write upper-case hex. [RFC3986] is right in every position.
//
// [Decode] and [Unescape] undo exactly one round of encoding, in [Percent] or [Form] mode,
// and reject malformed input with a [DecodeError] that holds its offset.
//
// A [Position] is a place in a URL or form, read as net/url reads it. [FindWitness] looks for a
// [Value] that is misread there after a [Chain] of encoders.
//
// The package knows nothing of Go syntax, and is safe for concurrent use.
package codec
