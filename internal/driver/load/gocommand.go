package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A goCommand runs the go command in one directory.
type goCommand struct {
	dir       string
	overrides []string // environment variables
}

// run returns the command's output, and the lines of its standard error.
func (g goCommand) run(ctx context.Context, args ...string) (stdout []byte, warnings []string, err error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = g.dir
	cmd.Env = append(cmd.Environ(), g.overrides...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err = cmd.Output()
	said := strings.TrimSpace(stderr.String())
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, nil, errors.New("the go command is not on the PATH; it is needed to list packages")
	case err != nil && said != "":
		return nil, nil, fmt.Errorf("go %s in %s: %s", args[0], g.dir, said)
	case err != nil:
		return nil, nil, fmt.Errorf("go %s in %s: %w", args[0], g.dir, err)
	}
	return stdout, strings.Split(said, "\n"), nil
}

// tuned returns g with settings that make go list quicker and its answer no different.
func (g goCommand) tuned(env environment) goCommand {
	g.overrides = slices.Clip(g.overrides)
	if os.Getenv("GOGC") == "" {
		g.overrides = append(g.overrides, "GOGC=400")
	}
	// Where nothing has ever been built, as in a fresh CI job, writing the go
	// command's package index would take longer than the listing itself.
	if _, err := os.Stat(filepath.Join(env["GOCACHE"], "trim.txt")); err != nil {
		g.overrides = append(g.overrides, "GODEBUG=goindex=0,"+os.Getenv("GODEBUG"))
	}
	return g
}

// An environment holds the go command's settings that decide which files make
// up a package and where imports lead.
type environment map[string]string

// environmentNames leaves out GOCACHE, which is read but decides nothing.
var environmentNames = strings.Fields(`
	GOVERSION GOROOT GOPATH GOMODCACHE GOMOD GOWORK GO111MODULE GOFLAGS
	GOOS GOARCH CGO_ENABLED GOEXPERIMENT GOFIPS140
	GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

func (g goCommand) environment(ctx context.Context) (environment, error) {
	out, _, err := g.run(ctx, append([]string{"env", "-json", "GOCACHE"}, environmentNames...)...)
	if err != nil {
		return nil, err
	}
	var env environment
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	return env, nil
}

func (e environment) values() []string {
	values := make([]string, len(environmentNames))
	for i, name := range environmentNames {
		values[i] = e[name]
	}
	return values
}

// workspace returns the path of the go.work file in force, or "".
func (e environment) workspace() string {
	if e["GOWORK"] == "off" {
		return ""
	}
	return e["GOWORK"]
}
