package handescape_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/handescape"
)

func Test(t *testing.T) { checktest.Run(t, handescape.Analyzer) }
