package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// TestREADME runs each "$ " line of the README's console blocks in a copy of the
// checkout, and compares what it prints with the lines below it.
// A line "..." stands for any lines.
func TestREADME(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the README's commands are for a POSIX shell")
	}
	readme, err := os.ReadFile(filepath.Join(checkout, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := copyTree(checkout, dir); err != nil {
		t.Fatal(err)
	}
	t.Setenv("URLLINT_CACHE", t.TempDir())
	t.Setenv("MAKEFLAGS", "") // a make that was started by make announces its directory
	t.Setenv("MAKELEVEL", "")

	commands := 0
	for _, block := range consoleBlock.FindAllStringSubmatch(string(readme), -1) {
		for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(block[1], -1)[1:] {
			commands++
			command, want, _ := strings.Cut(step, "\n")
			cmd := exec.Command("sh", "-c", command)
			cmd.Dir = dir
			got, _ := cmd.CombinedOutput() // the README shows the exit code where it matters
			if !outputPattern(want).Match(got) {
				t.Errorf("$ %s\nprints\n%s\nbut the README shows\n%s", command, got, want)
			}
		}
	}
	if commands == 0 {
		t.Error("the README has no console block with a command")
	}
}

func outputPattern(shown string) *regexp.Regexp {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(shown, "\n")) {
		// Editors drop the space that starts an empty line of a diff.
		if line = strings.TrimRight(line, " \n"); line == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line) + ` *\n`)
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\s*\z`)
}
