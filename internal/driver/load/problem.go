package load

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"github.com/urllint/urllint/internal/project"
)

// A Problem is a reason why some code was not analysed in full.
type Problem struct {
	Path         string // absolute, or empty
	Line, Column int    // zero if unknown
	Message      string
}

// ProblemAt returns a problem with its message on one line.
func ProblemAt(at token.Position, format string, args ...any) Problem {
	message := strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ")
	return Problem{Path: at.Filename, Line: at.Line, Column: at.Column, Message: message}
}

// Compare orders problems by place, then message.
func (p Problem) Compare(q Problem) int {
	return cmp.Or(cmp.Compare(p.Path, q.Path), p.Line-q.Line, p.Column-q.Column, cmp.Compare(p.Message, q.Message))
}

var listedPosition = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// listProblem describes the Error of a package that was listed in dir.
func listProblem(pkg *Package, dir string) Problem {
	var at token.Position
	if parts := listedPosition.FindStringSubmatch(pkg.Error.Pos); parts != nil {
		at.Filename = project.Abs(dir, parts[1])
		at.Line, _ = strconv.Atoi(parts[2])
		at.Column, _ = strconv.Atoi(parts[3])
	}
	if at.IsValid() && pkg.Dir != "" || strings.Contains(pkg.Error.Err, pkg.ImportPath) {
		return ProblemAt(at, "%s", pkg.Error.Err)
	}
	return ProblemAt(at, "%s: %s", pkg.ImportPath, pkg.Error.Err)
}
