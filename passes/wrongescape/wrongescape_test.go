package wrongescape_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/wrongescape"
)

func Test(t *testing.T) { checktest.Run(t, wrongescape.Analyzer) }
