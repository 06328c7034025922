package proof

import "strings"

// carriers pass a string on unchanged.
var carriers = []snippet{
	{name: "local", stmts: "$held := $in", expr: "$held"},
	{name: "var", stmts: "var $held string = $in", expr: "$held"},
	{name: "reassignment", stmts: "$held := os.Getenv(\"UNUSED\")\n$held = $in", expr: "$held"},
	{name: "branches", stmts: "var $held string\nif $branch { $held = $in } else { $held = $in }", expr: "$held"},
	{name: "loop", stmts: "var $held string\nfor _, $each := range []string{$in} { $held = $each }", expr: "$held"},
	{name: "closure result", stmts: "$get := func() string { return $in }", expr: "$get()"},
	{name: "captured variable", stmts: "var $held string\n$set := func() { $held = $in }\n$set()", expr: "$held"},
	{name: "field", decls: "type @record struct{ note, text string }", stmts: `$rec := @record{note: "a & b", text: $in}`, expr: "$rec.text"},
	{name: "assigned field", decls: "type @record struct{ text string }", stmts: "$rec := new(@record)\n$rec.text = $in", expr: "$rec.text"},
	{name: "constructor and getter", expr: "@newHolder($in).get()", decls: `type @holder struct{ text string }

		func @newHolder(text string) *@holder { return &@holder{text: text} }

		func (h *@holder) get() string { return h.text }`},
	{name: "map value", stmts: `$table := map[string]string{"k": $in}`, expr: `$table["k"]`},
	{name: "conversion", decls: "type @word string", stmts: "$held := @word($in)", expr: "string($held)"},
	{name: "bytes", stmts: "$held := []byte($in)", expr: "string($held)"},
	{name: "String method", stmts: "$held := @wrapped{$in}", expr: "fmt.Sprint($held)", decls: `type @wrapped struct{ text string }

		func (w @wrapped) String() string { return w.text }`},
	{name: "helper", decls: "func @pass(s string) string { return s }", expr: "@pass($in)"},
	{name: "imported helper", lib: "func @Pass(s string) string { return s }", expr: "lib.@Pass($in)"},
	{name: "logged", stmts: "$held := $in\nlog.Printf(\"using %s\", $held)", expr: "$held"},
}

// carry sometimes passes in through a carrier.
func (b *body) carry(kind, in string) string {
	if !b.chance(25) {
		return in
	}
	return b.apply(choose(b.draft, kind, carriers), in)
}

// A home is where a step of the program is written. The step reads param, and
// its code goes in place of $body, followed by a return of its $results.
type home struct {
	snippet
	param string
	// imported means that the step is an exported function of another package.
	imported bool
	// onlyText means that the step must yield a string, and no error.
	onlyText bool
}

var homes = []home{
	{param: "$arg", snippet: snippet{name: "helper", decls: "func @helper($arg string) $results {\n$body\n}", expr: "@helper($in)"}},
	{param: "$arg", snippet: snippet{name: "closure", stmts: "$step := func($arg string) $results {\n$body\n}", expr: "$step($in)"}},
	{param: "$arg", snippet: snippet{name: "method", expr: "new(@service).run($in)", decls: `type @service struct{}

		func (*@service) run($arg string) $results {
			$body
		}`}},
	{param: "$arg", snippet: snippet{name: "nested helpers", expr: "@outer($in)", decls: `func @outer(s string) $results { return @inner(s) }

		func @inner($arg string) $results {
			$body
		}`}},
	{param: "t.text", onlyText: true, snippet: snippet{name: "String method", expr: "(@target{text: $in}).String()", decls: `type @target struct{ text string }

		func (t @target) String() string {
			$body
		}`}},
	{param: "$arg", imported: true, snippet: snippet{name: "imported helper", lib: "func @Helper($arg string) $results {\n$body\n}", expr: "lib.@Helper($in)"}},
}

// A step is code that turns a string into a result.
type step struct {
	result  string // a Go type
	canFail bool
	write   func(b *body, in string) string
}

func snippetStep(s snippet) step {
	return step{"string", s.canFail(), func(b *body, in string) string { return b.apply(s, in) }}
}

// chooseHome picks a home that suits the step.
func (d *draft) chooseHome(kind string, s step, allowImported bool) home {
	return choose(d, kind, homes,
		func(h home) bool { return allowImported || !h.imported },
		func(h home) bool { return !h.onlyText || s.result == "string" && !s.canFail })
}

// call writes the step in its home, and returns its result for in.
func (b *body) call(h home, s step, in string) string {
	inner := &body{draft: b.draft, file: b.file}
	if h.imported {
		inner.file = &b.lib
	}
	bound := bindings{"$in": in, "$results": s.result}
	result := s.write(inner, b.expand(h.param, bound))
	if s.canFail {
		bound["$results"] = "(" + s.result + ", error)"
		result += ", nil"
	}
	bound["$body"] = strings.TrimSpace(inner.code(`"", err`) + "\nreturn " + result)
	call := b.write(h.snippet, bound)
	if s.canFail {
		return b.apply(snippet{stmts: "$result, err := $in\n$check", expr: "$result"}, call)
	}
	return call
}

// recode writes an encoder or a decoder: inline, as a reassignment, on one
// branch only, or in a home of its own.
func (b *body) recode(s snippet, in string, allowImported, allowBranch bool) string {
	const kind = "coded in"
	switch roll := b.rand.IntN(100); {
	case s == noEncoder || roll < 55:
		return b.apply(s, in)
	case roll < 80:
		return b.call(b.chooseHome(kind, snippetStep(s), allowImported), snippetStep(s), in)
	}
	variable := b.apply(snippet{stmts: "$item := $in", expr: "$item"}, in)
	onBranch := allowBranch && b.chance(40)
	if onBranch {
		b.note(kind, "one branch")
		b.apply(snippet{stmts: "if $branch {"}, "")
	} else {
		b.note(kind, "reassignment")
	}
	result := b.apply(s, variable)
	b.stmts = append(b.stmts, variable+" = "+result)
	if onBranch {
		b.stmts = append(b.stmts, "}")
	}
	return variable
}
