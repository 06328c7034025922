// Package since asks git which lines a branch has changed.
package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/urllint/urllint/internal/project"
	"github.com/urllint/urllint/internal/report"
)

// Changes holds the Go lines of a work tree that differ from a commit.
// Its paths are absolute and free of symbolic links.
type Changes struct {
	hunks     map[string][]*gitdiff.TextFragment
	untracked map[string]bool
}

// Load compares the work tree around dir with the merge base of rev and HEAD.
func Load(ctx context.Context, dir, rev string) (*Changes, error) {
	top, err := repository(dir).line(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	top = project.Resolve(top)
	repo := repository(top)
	base, err := repo.mergeBase(ctx, rev)
	if err != nil {
		return nil, err
	}
	// Each option overrides a setting by which users change the shape of a diff.
	patch, err := repo.git(ctx, "diff", "--unified=0", "--inter-hunk-context=0", "--find-renames", "--text",
		"--ignore-cr-at-eol", "--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/",
		base, "--", "*.go")
	if err != nil {
		return nil, err
	}
	files, _, err := gitdiff.Parse(strings.NewReader(patch))
	if err != nil {
		return nil, fmt.Errorf("reading git diff: %w", err)
	}
	untracked, err := repo.git(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.go")
	if err != nil {
		return nil, err
	}
	changes := &Changes{make(map[string][]*gitdiff.TextFragment), make(map[string]bool)}
	for _, file := range files {
		changes.hunks[filepath.Join(top, file.NewName)] = file.TextFragments
	}
	for name := range strings.SplitSeq(untracked, "\x00") {
		changes.untracked[filepath.Join(top, name)] = true
	}
	return changes, nil
}

// Split separates the findings that touch a changed line from the others.
func (c *Changes) Split(findings []report.Finding) (changed, unchanged []report.Finding) {
	for _, f := range findings {
		if c.touches(f) {
			changed = append(changed, f)
		} else {
			unchanged = append(unchanged, f)
		}
	}
	return changed, unchanged
}

func (c *Changes) touches(f report.Finding) bool {
	path := project.Resolve(f.Path)
	return c.untracked[path] || slices.ContainsFunc(c.hunks[path], func(hunk *gitdiff.TextFragment) bool {
		first, count := int(hunk.NewPosition), int(hunk.NewLines)
		return count > 0 && first <= f.End.Line && f.Start.Line < first+count
	})
}

// A repository is a directory in which to run git.
type repository string

func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	commit, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	cause := "git knows no such revision"
	if err == nil {
		base, err := r.line(ctx, "merge-base", commit, "HEAD")
		if err == nil {
			return base, nil
		}
		cause = "it has no common ancestor with HEAD"
	}
	if shallow, _ := r.line(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		cause += ` in this shallow clone; fetch the history with "git fetch --unshallow", ` +
			`or check out with "fetch-depth: 0" (GitHub) or "GIT_DEPTH: 0" (GitLab)`
	}
	return "", errors.New(cause)
}

func (r repository) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, args...)
	return strings.TrimRight(out, "\r\n"), err
}

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(r)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return string(out), err
}
