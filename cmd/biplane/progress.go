package main

import (
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(fs.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

// progressInterval is long enough that quick work shows nothing.
const progressInterval = 250 * time.Millisecond

// showProgress keeps one line on a terminal up to date, until stop clears it.
func (a *app) showProgress(unit string) (update func(completed, tasks int), stop func()) {
	if !a.stderrIsTerminal {
		return nil, func() {}
	}
	var completed, tasks atomic.Int64
	var drawing sync.WaitGroup
	start, done := time.Now(), make(chan struct{})
	drawing.Go(func() {
		width := 0
		for tick := time.Tick(progressInterval); ; {
			select {
			case <-tick:
				line := fmt.Sprintf("Running for %.0f s", time.Since(start).Seconds())
				if total := tasks.Load(); total > 0 {
					line += fmt.Sprintf(": %s of %s %s", count(completed.Load()), count(total), unit)
				}
				width = max(width, len(line))
				a.redraw("%-*s", width, line)
			case <-done:
				if width > 0 {
					a.redraw("%*s\r", width, "")
				}
				return
			}
		}
	})
	update = func(n, of int) {
		completed.Store(int64(n))
		tasks.Store(int64(of))
	}
	return update, func() {
		close(done)
		drawing.Wait()
	}
}

func (a *app) redraw(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, "\r"+format, args...) // progress is not worth an error
	_ = a.stderr.Flush()
}
