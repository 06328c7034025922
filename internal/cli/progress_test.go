package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	tests := map[time.Duration]string{
		progressDelay - time.Millisecond: "",
		progressDelay + time.Millisecond: eraseLine + "urllint: 3 of 8 packages" + eraseLine,
	}
	for duration, want := range tests {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			meter := startProgress(&out)
			meter.update(3, 8)
			time.Sleep(duration)
			meter.stop()
			if out.String() != want {
				t.Errorf("a run of %v shows %q, want %q", duration, out.String(), want)
			}
		})
	}
}
