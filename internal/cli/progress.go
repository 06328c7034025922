package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progress keeps one line of a terminal up to date, once a run has proved slow.
type progress struct {
	status         atomic.Pointer[string]
	stopping, done chan struct{}
}

func startProgress(w io.Writer) *progress {
	p := &progress{stopping: make(chan struct{}), done: make(chan struct{})}
	p.update(0, 0)
	go p.draw(w)
	return p
}

func (p *progress) update(done, total int) {
	status := "listing packages"
	if total > 0 {
		status = fmt.Sprintf("%d of %s", done, count(total, "package"))
	}
	p.status.Store(&status)
}

func (p *progress) draw(w io.Writer) {
	defer close(p.done)
	for drawn, delay := false, progressDelay; ; drawn, delay = true, progressInterval {
		select {
		case <-time.After(delay):
			fmt.Fprint(w, eraseLine+"urllint: "+*p.status.Load())
		case <-p.stopping:
			if drawn {
				fmt.Fprint(w, eraseLine)
			}
			return
		}
	}
}

// stop returns when the line is clear again.
func (p *progress) stop() {
	close(p.stopping)
	<-p.done
}
