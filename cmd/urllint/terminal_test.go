//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestTerminal(t *testing.T) {
	run := func(env ...string) string {
		cmd := exec.Command(commandPath(t), "-no-cache", "./links")
		cmd.Dir = filepath.Join(checkout, "testdata", "shop")
		cmd.Env = append(os.Environ(), env...)
		terminal, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		defer terminal.Close()
		out, _ := io.ReadAll(terminal) // Linux ends a terminal with an error
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
			t.Fatalf("%v, with the output\n%s", cmd.ProcessState, out)
		}
		return string(out)
	}

	if out := run("TERM=xterm", "NO_COLOR="); !strings.Contains(out, "\x1b[1;31mtopic\x1b[0m") {
		t.Errorf("the value is not coloured in %q", out)
	}
	out := run("TERM=xterm", "NO_COLOR=1")
	if strings.Contains(out, "\x1b[0m") {
		t.Errorf("NO_COLOR is ignored in %q", out)
	}
	for _, want := range []string{`topic=" + topic`, "^^^^^", `topic=" + url.QueryEscape(topic)`, "1 finding, 1 fixable with -fix"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}
