package doubledecode_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/doubledecode"
)

func Test(t *testing.T) { checktest.Run(t, doubledecode.Analyzer) }
