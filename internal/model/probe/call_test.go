package probe

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/urllint/urllint/internal/model"
)

// key names the one parameter, placeholder and header that the probes use.
const key = "k"

const noArgument = -1

// A call is one run of one member. It finds the member and the argument by the
// row's own name and number, so that a slip in either fails.
type call struct {
	t       *testing.T
	row     row
	server  *server
	setting string // the setting to switch on, if any

	argument int    // the number of the argument under test
	text     string // what that argument is given
	value    string // what the member should find, when its result is under test

	result string // the first result, or its element for key
	err    error
}

// on calls the row's method on the receiver, or sets or reads its field.
// The receiver is nil for a function. Arguments beyond those given get defaults.
func (c *call) on(receiver any, given ...any) any {
	_, name, isMember := strings.Cut(c.row.member, ".")
	if !isMember {
		function, ok := c.row.library.funcs[c.row.member]
		if !ok {
			c.t.Fatalf("funcs lacks %s", c.row.member)
		}
		return c.invoke(reflect.ValueOf(function), 0, given)
	}
	if method := reflect.ValueOf(receiver).MethodByName(name); method.IsValid() {
		return c.invoke(method, 1, given)
	}
	field := reflect.Indirect(reflect.ValueOf(receiver)).FieldByName(name)
	if c.argument == 0 {
		field.Set(holding(c.text, field.Type()))
	}
	c.result = textOf(field)
	return field.Interface()
}

// invoke calls a function whose first parameter the model numbers first.
func (c *call) invoke(function reflect.Value, first int, given []any) any {
	signature := function.Type()
	var arguments []reflect.Value
	for i := range signature.NumIn() {
		switch parameter := signature.In(i); {
		case i < len(given) && given[i] != nil:
			arguments = append(arguments, reflect.ValueOf(given[i]))
		case first+i == c.argument:
			arguments = append(arguments, holding(c.text, parameter))
		case c.row.Takes[first+i] == model.URL:
			arguments = append(arguments, holding(c.server.url(), parameter))
		default:
			arguments = append(arguments, c.defaultFor(parameter))
		}
	}
	call := function.Call
	if signature.IsVariadic() {
		call = function.CallSlice
	}
	results := call(arguments)
	if len(results) == 0 {
		return nil
	}
	c.err, _ = reflect.TypeAssert[error](results[len(results)-1])
	c.result = textOf(results[0])
	if response, ok := reflect.TypeAssert[*http.Response](results[0]); ok && response != nil {
		response.Body.Close()
	}
	return results[0].Interface()
}

func (c *call) defaultFor(parameter reflect.Type) reflect.Value {
	switch parameter {
	case reflect.TypeFor[string](), reflect.TypeFor[[]byte]():
		return holding(key, parameter)
	case reflect.TypeFor[context.Context]():
		return reflect.ValueOf(c.t.Context())
	case reflect.TypeFor[int]():
		return reflect.ValueOf(http.StatusFound)
	case reflect.TypeFor[time.Duration]():
		return reflect.ValueOf(time.Minute)
	case reflect.TypeFor[time.Time]():
		return reflect.ValueOf(time.Now().Add(time.Minute))
	}
	return reflect.Zero(parameter)
}

// holding returns a value of the type that holds the text.
func holding(text string, typ reflect.Type) reflect.Value {
	switch typ {
	case reflect.TypeFor[map[string]string]():
		return reflect.ValueOf(map[string]string{key: text})
	case reflect.TypeFor[[]string]():
		return reflect.ValueOf([]string{text})
	}
	return reflect.ValueOf(text).Convert(typ)
}

// textOf undoes holding. It returns "" for what is not text.
func textOf(v reflect.Value) string {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return v.String()
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return string(v.Bytes())
	case kind == reflect.Slice && v.Len() > 0:
		return textOf(v.Index(0))
	case kind == reflect.Map:
		return textOf(v.MapIndex(reflect.ValueOf(key)))
	}
	return ""
}
