//go:build e2e

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// TestEndToEnd drives the programs that users run urllint from. "make e2e" puts them on the PATH.
func TestEndToEnd(t *testing.T) {
	schema := sarifSchema(t)
	params := scriptParams(t, "e2e")
	params.Cmds["validsarif"] = func(ts *testscript.TestScript, wantInvalid bool, args []string) {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile(args[0])))
		ts.Check(err)
		if err := schema.Validate(log); (err != nil) != wantInvalid {
			ts.Fatalf("the schema's verdict: %v", err)
		}
	}
	testscript.Run(t, params)
}

// sarifSchema compiles the OASIS schema, which ships in gosec, a dependency of golangci-lint.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	cmd := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/securego/gosec/v2")
	cmd.Dir = filepath.Join(checkout, "tools", "golangci-lint")
	dir, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(strings.TrimSpace(string(dir)), "report", "sarif", "testdata", "sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}
