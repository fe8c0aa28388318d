package isolate

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/biplane-dag/biplane/core"
)

// childVariable marks a process as the child, and holds its orders as JSON.
const childVariable = "BIPLANE_CHILD"

type orders struct {
	Memory int64
	// Shared says that the child is one of a Pool's.
	Shared bool
}

// outOfMemory is what a child writes to standard error as it ends itself.
const outOfMemory = "past the memory limit"

// ServeIfChild returns at once, unless an Engine started this process. Then it answers that
// Engine's jobs, and exits when there are no more.
func ServeIfChild() {
	var o orders
	if json.Unmarshal([]byte(os.Getenv(childVariable)), &o) != nil {
		return
	}
	debug.SetMemoryLimit(o.Memory / 4 * 3) // so that garbage is collected before it counts
	go watch(uint64(o.Memory))
	var options core.Options
	if o.Shared {
		options = sharedOptions()
	}
	engine, jobs, answers := core.New(options), gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var j job
		if jobs.Decode(&j) != nil || answers.Encode(j.do(context.Background(), engine)) != nil {
			os.Exit(0) // the parent has gone
		}
	}
}

// watch ends the process when it passes its memory limit, or when its parent is gone and cannot
// hold it to a deadline. It asks Go's runtime, since each system has its own way to limit a process.
func watch(limit uint64) {
	parent := os.Getppid()
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	often, seldom := time.Tick(10*time.Millisecond), time.Tick(time.Second)
	for {
		select {
		case <-often:
			if metrics.Read(memory); memory[0].Value.Uint64()-memory[1].Value.Uint64() > limit {
				fmt.Fprintln(os.Stderr, outOfMemory)
				os.Exit(1)
			}
		case <-seldom:
			if os.Getppid() != parent { // Windows never says so
				os.Exit(1)
			}
		}
	}
}
