package analyze

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/urllint/urllint/internal/driver/load"
)

// reserve sets aside positions for a file of the given size, and returns the first.
func (e *Engine) reserve(size int) int {
	return int(e.nextBase.Add(int64(size)+2)) - size - 1
}

// parse parses a file at a reserved base. It returns what it can of a file
// with errors, which takes AllErrors: otherwise the parser gives up after ten.
func (e *Engine) parse(base int, path string, content []byte) (*ast.File, error) {
	scratch := token.NewFileSet()
	scratch.AddFile("", base-1, 0) // the parser takes the next base
	file, err := parser.ParseFile(scratch, path, content, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	e.fset.AddExistingFiles(scratch.File(file.FileStart))
	return file, err
}

// parseFiles parses the unit in parallel. Positions rise from file to file
// whichever is parsed first, so that nothing sorted by them can vary.
func (u *unit) parseFiles() (files []*ast.File, marks int, problems []load.Problem) {
	parsed := make([]*ast.File, len(u.files))
	failures := make([]error, len(u.files))
	var parsing errgroup.Group
	parsing.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range u.files {
		buffer := buffers.Get().(*bytes.Buffer)
		if failures[i] = u.read(buffer, path); failures[i] != nil {
			continue
		}
		marks += punctuation(buffer.Bytes())
		base := u.reserve(buffer.Len())
		parsing.Go(func() error {
			defer buffers.Put(buffer)
			defer onPanic(func(err error) { failures[i] = err })
			parsed[i], failures[i] = u.parse(base, path, buffer.Bytes())
			return nil
		})
	}
	_ = parsing.Wait() // errors are in failures

	for i, file := range parsed {
		if err := failures[i]; err != nil {
			at := token.Position{Filename: u.files[i]}
			if list, ok := errors.AsType[scanner.ErrorList](err); ok {
				first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
				at, err = u.position(file.FileStart+token.Pos(first.Pos.Offset)), errors.New("syntax error: "+first.Msg)
			}
			problems = append(problems, load.ProblemAt(at, "%v%s", err, u.versionHint()))
		}
		if file != nil && file.Package.IsValid() {
			files = append(files, file)
		}
	}
	return files, marks, problems
}

// punctuation counts the marks that come with expressions. It foretells their
// number far better than a file's size does, which comments and data inflate.
func punctuation(content []byte) (marks int) {
	for _, mark := range []byte("(.,:=") {
		marks += bytes.Count(content, []byte{mark})
	}
	return marks
}

// position ignores //line directives.
func (e *Engine) position(pos token.Pos) token.Position { return e.fset.PositionFor(pos, false) }

// message returns the text of a syntax or type error without its position.
func message(err error) string {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return list[0].Msg
	}
	if typeError, ok := errors.AsType[types.Error](err); ok {
		return typeError.Msg
	}
	return err.Error()
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// read replaces the content of buffer with that of a file, or empties it.
func (g *graph) read(buffer *bytes.Buffer, path string) error {
	err := g.program.Read(buffer, path)
	if err != nil {
		buffer.Reset()
		g.unreadable.Store(true)
		if errors.Is(err, load.ErrChanged) {
			g.changed.Store(&err)
		}
	}
	return err
}
