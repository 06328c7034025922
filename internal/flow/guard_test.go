package flow

import (
	"go/ast"
	"strings"
	"testing"
)

func TestAPanicIsAFailureAndTheRestGoesOn(t *testing.T) {
	e := &engine{result: &Result{}}
	ran := false
	e.guard(&ast.Ident{NamePos: 7}, func() { panic("broken") })
	e.guard(&ast.Ident{NamePos: 9}, func() { ran = true })
	if got := e.result.Failures; !ran || len(got) != 1 || got[0] != (Failure{7, "internal error: broken"}) {
		t.Errorf("failures %v, later work ran: %v", got, ran)
	}
}

func TestTooDeepAReductionIsAFailure(t *testing.T) {
	deep := apply(opSlice, text("/"))
	for range maxDepth {
		deep = via(&Hop{Kind: Read}, deep)
	}
	deep.likeness = veryLike // for an allowance that reaches the bottom
	e := &engine{result: &Result{}}
	e.guard(&ast.Ident{NamePos: 7}, func() { e.reduceAfresh(deep, nil) })
	if got := e.result.Failures; len(got) != 1 || !strings.Contains(got[0].Reason, "too deeply") || e.nesting != 0 {
		t.Errorf("failures %v, nesting left at %d", got, e.nesting)
	}
}
