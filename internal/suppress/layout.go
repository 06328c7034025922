package suppress

import (
	"go/ast"
	"go/token"
)

// lines is an inclusive range of lines of the file as stored, whatever //line directives say.
type lines struct{ first, last int }

func (l lines) contains(line int) bool { return l.first <= line && line <= l.last }

func (l lines) union(other lines) lines {
	return lines{min(l.first, other.first), max(l.last, other.last)}
}

// A layout says how the code of a file lies on its lines.
type layout struct {
	file *token.File
	// hasCode holds the lines on which a node starts or ends.
	hasCode map[int]bool
	// reach is the last line of the longest node that starts on a line.
	reach map[int]int
	// statement is the extent of the simple statements that start or end on a line.
	statement map[int]lines
}

func newLayout(file *token.File, syntax *ast.File) *layout {
	l := &layout{file, make(map[int]bool), make(map[int]int), make(map[int]lines)}
	ast.Inspect(syntax, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); node == nil || isComment {
			return false
		}
		extent := lines{lineOf(file, node.Pos()), lineOf(file, node.End())}
		l.reach[extent.first] = max(l.reach[extent.first], extent.last)
		for _, line := range []int{extent.first, extent.last} {
			l.hasCode[line] = true
			if isSimpleStatement(node) {
				l.statement[line] = l.around(line).union(extent)
			}
		}
		return true
	})
	return l
}

func lineOf(file *token.File, pos token.Pos) int { return file.PositionFor(pos, false).Line }

// isSimpleStatement tells whether node is a statement or declaration without a block of its own.
func isSimpleStatement(node ast.Node) bool {
	switch node.(type) {
	case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt, *ast.ValueSpec:
		return true
	}
	return false
}

// around returns line, widened to the simple statements that start or end on it.
func (l *layout) around(line int) lines {
	if extent, ok := l.statement[line]; ok {
		return extent
	}
	return lines{line, line}
}

// below returns the lines of whatever starts right after the comments of group.
func (l *layout) below(group *ast.CommentGroup) lines {
	next := lineOf(l.file, group.End()) + 1
	return lines{lineOf(l.file, group.Pos()), max(next, l.reach[next])}
}
