package doubleescape_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/doubleescape"
)

func Test(t *testing.T) { checktest.Run(t, doubleescape.Analyzer) }
