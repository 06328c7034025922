package rawplus_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/rawplus"
)

func Test(t *testing.T) { checktest.Run(t, rawplus.Analyzer) }
