package urlconcat_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/urlconcat"
)

func Test(t *testing.T) { checktest.Run(t, urlconcat.Analyzer) }
