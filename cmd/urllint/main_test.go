package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// checkout is the top of the repository.
var checkout, _ = filepath.Abs("../..")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"urllint": main})
}

func TestScripts(t *testing.T) { testscript.Run(t, scriptParams(t, "script")) }

// scriptParams describes the scripts in a folder of testdata. They can use
// $CHECKOUT, $URLLINT (the command's path) and the commands below.
func scriptParams(t *testing.T, folder string) testscript.Params {
	t.Helper()
	// Scripts have a home of their own, and still share the go command's caches and settings.
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOFLAGS",
		"GOTOOLCHAIN", "GOOS", "GOARCH").Output()
	if err != nil {
		t.Fatal(err)
	}
	var vars map[string]string
	if err := json.Unmarshal(out, &vars); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR"} {
		if value, ok := os.LookupEnv(name); ok {
			vars[name] = value
		}
	}
	vars["CHECKOUT"], vars["URLLINT"] = checkout, commandPath(t)
	vars["GIT_CONFIG_NOSYSTEM"], vars["GIT_ALLOW_PROTOCOL"] = "1", "file"
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		vars["GIT_"+role+"_NAME"], vars["GIT_"+role+"_EMAIL"] = "Test", "test@example.com"
	}
	return testscript.Params{
		Dir:                 filepath.Join(checkout, "testdata", folder),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for name, value := range vars {
				env.Setenv(name, value)
			}
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			return os.Mkdir(env.Getenv("HOME"), 0o777)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			"copytree": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(copyTree(ts.MkAbs(args[0]), ts.MkAbs(args[1])))
			},
			"findings": findings,
			"replace":  replace,
		},
	}
}

func commandPath(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("urllint")
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// "exits CODE PROGRAM ARGS..." runs a program, which must exit with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

var findingLine = regexp.MustCompile(`(?m)^(?:\./)?(.+\.go:\d+:\d+: .+? \(\w+\))(?: \(urllint\))?$`)

// "findings FROM TO" copies the findings in any driver's output to a file, sorted.
func findings(ts *testscript.TestScript, _ bool, args []string) {
	var lines []string
	for _, match := range findingLine.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		lines = append(lines, match[1]+"\n")
	}
	slices.Sort(lines)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.Join(lines, "")), 0o666))
}

// "replace FILE OLD NEW" edits a file. \n and \r stand for those characters.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	content, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(content, old) {
		ts.Fatalf("%s does not contain %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, old, unescape(args[2]))), 0o666))
}

// copyTree copies a directory, without its history and build products.
func copyTree(from, to string) error {
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		switch {
		case slices.Contains([]string{".git", "bin", "dist"}, entry.Name()):
		case entry.IsDir():
			err = errors.Join(err, os.CopyFS(target, os.DirFS(source)))
		default:
			content, readErr := os.ReadFile(source)
			err = errors.Join(err, readErr, os.WriteFile(target, content, 0o666))
		}
	}
	return err
}
