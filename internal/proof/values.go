package proof

import (
	"fmt"
	"strings"
)

// An input is a Go type, and the harness's list of awkward values for it.
type input struct{ goType, list string }

var (
	anyString = input{"string", "Strings"}
	anyBytes  = input{"[]byte", "Blobs"}
	anyRune   = input{"rune", "Runes"}
	anyInt    = input{"int", "Ints"}
	anyChoice = input{"int", "Choices"}
	anyBool   = input{"bool", "Bools"}
	anyFloat  = input{"float64", "Floats"}
	anyTime   = input{"time.Time", "Times"}
)

// A value turns a program's parameter into the text that it means to send.
type value struct {
	snippet
	input input
	// param and argument are the parameter's type and what the harness passes,
	// where these differ from the input.
	param, argument string
	// want computes the text from the input, where expr cannot do so outside the program.
	want string
	// verb formats operand to the same text.
	verb, operand string
	// isURL means that the text holds "//", which no cleaned path can deliver.
	isURL bool
}

func computed(in input, expr string) value {
	return value{snippet: snippet{name: strings.ReplaceAll(expr, "$in", "v"), expr: expr}, input: in}
}

func formatted(in input, verb string) value {
	return value{
		snippet: snippet{name: in.goType + " " + verb, expr: fmt.Sprintf("fmt.Sprintf(%q, $in)", verb)},
		input:   in, verb: verb, operand: "$in",
	}
}

// freeValues may hold any text.
var freeValues = []value{
	{snippet: snippet{name: "string", expr: "$in"}, input: anyString},
	{snippet: snippet{name: "string %v", expr: "$in"}, input: anyString, verb: "%v", operand: "$in"},
	{
		snippet: snippet{name: "named string", decls: "type @Title string", expr: "string($in)"},
		input:   anyString, param: "@Title", argument: "app.@Title($in)", verb: "%s", operand: "$in",
	},
	{snippet: snippet{name: "bytes", expr: "string($in)"}, input: anyBytes, verb: "%s", operand: "$in"},
	{
		snippet: snippet{name: "pointer", expr: "*$in"},
		input:   anyString, param: "*string", argument: "&$in", want: "$in",
	},
	{
		snippet: snippet{name: "options field", decls: "type @Options struct{ Text string }", expr: "$in.Text"},
		input:   anyString, param: "@Options", argument: "app.@Options{Text: $in}", want: "$in",
	},
	{
		snippet: snippet{name: "free Stringer", expr: "$in.String()", lib: `type @Label struct{ Text string }

			func (l @Label) String() string { return l.Text }`},
		input: anyString, param: "lib.@Label", argument: "lib.@Label{Text: $in}", want: "$in", verb: "%v", operand: "$in",
	},
	{
		snippet: snippet{name: "form input", expr: `$in.FormValue("q")`},
		input:   anyString, param: "*http.Request", argument: "harness.Incoming($in)", want: "$in",
	},
	{
		snippet: snippet{name: "path input", expr: `$in.PathValue("name")`},
		input:   anyString, param: "*http.Request", argument: "harness.Incoming($in)", want: "$in",
	},
}

// shapedValues have a smaller alphabet, or a structure.
var shapedValues = append([]value{
	computed(anyInt, "strconv.Itoa($in)"),
	computed(anyInt, "strconv.FormatInt(int64($in), 36)"),
	formatted(anyInt, "%d"),
	formatted(anyInt, "%v"),
	formatted(anyInt, "%x"),
	formatted(anyInt, "%05d"),
	formatted(anyInt, "%+d"),
	formatted(anyInt, "%5d"),
	computed(anyInt, "fmt.Sprint([]int{$in, 2})"),
	formatted(anyRune, "%c"),
	formatted(anyRune, "%U"),
	formatted(anyBool, "%t"),
	computed(anyBool, "strconv.FormatBool($in)"),
	formatted(anyFloat, "%v"),
	formatted(anyFloat, "%g"),
	formatted(anyFloat, "%e"),
	formatted(anyFloat, "%.2f"),
	computed(anyFloat, "strconv.FormatFloat($in, 'f', -1, 64)"),
	computed(anyFloat, "strconv.FormatFloat($in, 'g', -1, 64)"),
	computed(anyTime, "$in.Format(time.RFC3339)"),
	computed(anyTime, "$in.UTC().Format(time.RFC3339Nano)"),
	computed(anyTime, `$in.UTC().Format("2006-01-02T15:04:05-0700")`),
	computed(anyTime, "$in.Format(time.DateOnly)"),
	computed(anyTime, "$in.Format(time.DateTime)"),
	computed(anyTime, "strconv.FormatInt($in.Unix(), 10)"),
	formatted(anyTime, "%v"),
	formatted(input{"time.Duration", "Durations"}, "%s"),
	computed(input{"net.IP", "Addresses"}, "$in.String()"),
	computed(anyBytes, "base64.StdEncoding.EncodeToString($in)"),
	computed(anyBytes, "base64.RawStdEncoding.EncodeToString($in)"),
	computed(anyBytes, "base64.URLEncoding.EncodeToString($in)"),
	computed(anyBytes, "base64.RawURLEncoding.EncodeToString($in)"),
	computed(anyBytes, "base32.StdEncoding.EncodeToString($in)"),
	computed(anyBytes, "hex.EncodeToString($in)"),
	computed(anyBytes, `fmt.Sprintf("%x", sha256.Sum256($in))`),
	formatted(anyBytes, "%X"),
	formatted(anyString, "%q"),
	computed(anyString, "strings.ToLower($in)"),
	{
		snippet: snippet{name: "JSON", stmts: "$data, err := json.Marshal(map[string]string{\"text\": $in})\n$check", expr: "string($data)"},
		input:   anyString, want: `harness.JSON(map[string]string{"text": $in})`, verb: "%s", operand: "$data",
	},
	{
		snippet: snippet{name: "nested URL", stmts: `$next := "https://www.example.test/back?step=2&to=" + url.QueryEscape($in)`, expr: "$next"},
		input:   anyString, want: `"https://www.example.test/back?step=2&to=" + url.QueryEscape($in)`, isURL: true,
	},
	{
		snippet: snippet{name: "numeric Stringer", expr: "$in.String()", decls: `type @Serial int

			func (s @Serial) String() string { return "sn-" + strconv.Itoa(int(s)) }`},
		input: anyInt, param: "@Serial", argument: "app.@Serial($in)", want: `"sn-" + strconv.Itoa($in)`, verb: "%v", operand: "$in",
	},
	{
		snippet: snippet{name: "hex from another package", expr: "lib.@Digest($in)", lib: "func @Digest(data []byte) string { return hex.EncodeToString(data) }"},
		input:   anyBytes, want: "hex.EncodeToString($in)",
	},
	{
		snippet: snippet{name: "base64 from another package", expr: "lib.@Pack($in)", lib: "func @Pack(data []byte) string { return base64.StdEncoding.EncodeToString(data) }"},
		input:   anyBytes, want: "base64.StdEncoding.EncodeToString($in)",
	},
	{
		snippet: snippet{
			name: "validated by pattern", expr: "$in",
			decls: "var @valid = regexp.MustCompile(`^[a-z0-9_-]+$`)",
			stmts: "if !@valid.MatchString($in) {\nerr := errors.ErrUnsupported\n$fail\n}",
		},
		input: anyString,
	},
}, constantValues()...)

// constantValues are one of a few constants, harmless or not.
func constantValues() []value {
	var values []value
	for _, last := range []string{"done", "v1.2_final", "in progress", "C++", "R&D", "100%"} {
		want := fmt.Sprintf(`[]string{"open", "closed", %q}[$in]`, last)
		values = append(values, value{
			input: anyChoice, want: want,
			snippet: snippet{name: "constants up to " + last, expr: "$state", stmts: fmt.Sprintf(`$state := "open"
				switch $in {
				case 1: $state = "closed"
				case 2: $state = %q
				}`, last)},
		}, value{
			input: anyChoice, want: want, param: "@State", argument: "app.@State($in)", verb: "%s", operand: "$in",
			snippet: snippet{name: "enumeration up to " + last, expr: "$in.String()", decls: fmt.Sprintf(`type @State int

				func (s @State) String() string {
					switch s {
					case 0: return "open"
					case 1: return "closed"
					}
					return %q
				}`, last)},
		})
	}
	return values
}
