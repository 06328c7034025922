package wrongdecode_test

import (
	"testing"

	"github.com/urllint/urllint/internal/check/checktest"
	"github.com/urllint/urllint/passes/wrongdecode"
)

func Test(t *testing.T) { checktest.Run(t, wrongdecode.Analyzer) }
