package badliteral_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/badliteral"
)

func Test(t *testing.T) { checktest.Run(t, badliteral.Analyzer) }
