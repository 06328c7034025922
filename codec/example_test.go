package codec_test

import (
	"errors"
	"fmt"

	"github.com/urllint/urllint/codec"
)

func ExampleDialect_Encode() {
	for _, dialect := range []codec.Dialect{codec.JSURI, codec.JSComponent, codec.WHATWGForm, codec.PythonQuote} {
		fmt.Println(dialect, dialect.Encode("a b&c+1/2"))
	}
	// Output:
	// encodeURI a%20b&c+1/2
	// encodeURIComponent a%20b%26c%2B1%2F2
	// form a+b%26c%2B1%2F2
	// quote a%20b%26c%2B1/2
}

// url.PathEscape keeps & and +, which is why it is wrong in a query.
func ExampleDialect_Keeps() {
	fmt.Println(codec.GoSegment.Keeps().HasAll("&+"))
	fmt.Println(codec.GoQuery.Keeps().Intersect(codec.SubDelims()).IsEmpty())
	// Output:
	// true
	// true
}

func ExampleDecode() {
	fmt.Println(codec.Decode("a+b%252F", codec.Percent))
	fmt.Println(codec.Decode("a+b%252F", codec.Form))
	// Output:
	// a+b%2F <nil>
	// a b%2F <nil>
}

func ExampleDecodeError() {
	_, err := codec.Decode("caf%E9", codec.Percent)
	fmt.Println(err)
	if fault, ok := errors.AsType[*codec.DecodeError](err); ok {
		fmt.Println(fault.Offset, errors.Is(fault, codec.ErrInvalidUTF8))
	}
	// Output:
	// invalid UTF-8 "%E9" at offset 3
	// 3 true
}

func ExampleUnescape() {
	latin1, err := codec.Unescape("caf%E9", codec.Percent)
	fmt.Printf("%q %v\n", latin1, err)
	// Output: "caf\xe9" <nil>
}
