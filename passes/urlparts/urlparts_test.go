package urlparts_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/urlparts"
)

func Test(t *testing.T) { checktest.Run(t, urlparts.Analyzer) }
