package flow

import (
	"go/ast"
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
