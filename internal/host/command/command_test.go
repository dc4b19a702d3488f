package command

import (
	"io"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

const storeFirstWord = `define spir_kernel void @set(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}`

// A rig is a small host API that calls its queues streams. It has two of them, and one buffer.
type rig struct {
	*testing.T
	context       *Context
	first, second *queue.Queue
	buffer        *memory.Object
}

type name string

func (n name) String() string { return string(n) }

type work func(*queue.Event) error

func (w work) Run(e *queue.Event) error { return w(e) }
func (work) Release()                   {}

func newRig(t *testing.T) *rig {
	settings := relay.Settings{Folder: t.TempDir()}
	runner := NewRunner(Config{Settings: settings, Recorder: relay.NewRecorder(settings, io.Discard)})
	runner.Lock()
	c := runner.NewContext(Words{Queue: "stream", OrderHint: "synchronise them", UnmapHint: "give it back"})
	r := &rig{T: t, context: c, first: c.NewQueue(), second: c.NewQueue(), buffer: memory.Wrap(make([]byte, 16))}
	r.first.Number, r.second.Number = 1, 2
	c.Add(r.buffer, name("allocation 1"))
	return r
}

func (r *rig) run(q *queue.Queue, call string, w work) {
	e := q.Enqueue(queue.Command{Name: call, Work: w})
	r.context.runner.Advance()
	if e.Err() != nil {
		r.Fatal(e.Err())
	}
}

func (r *rig) bytes(start, size uint64) region.Region {
	part := region.Flat(start, size)
	part.Object = r.buffer
	return part
}

func (r *rig) read(q *queue.Queue, start, size uint64) {
	r.run(q, "copy", func(e *queue.Event) error {
		r.context.Check(e, TouchOf(r.bytes(start, size), hazard.Read))
		return nil
	})
}

func (r *rig) launch(q *queue.Queue) { r.launchWith(q, storeFirstWord, nil) }

func (r *rig) launchWith(q *queue.Queue, text string, plugin plugins.Plugin) {
	p, err := load.Sources(r.Context(), []load.Source{{Name: "set.ll", Text: []byte(text)}}, load.Options{})
	if err != nil {
		r.Fatal(err)
	}
	one := workitem.Range{Dims: 1, Global: workitem.ID{1, 1, 1}, Local: workitem.ID{1, 1, 1}}
	l := Launch{
		Launch:  interp.Launch{Kernel: p.Kernels[0], Range: one, Args: []interp.Arg{{Object: r.buffer}}},
		Program: device.Load(p, nil), Plugin: plugin,
	}
	r.run(q, "launch", func(e *queue.Event) error { return r.context.Launch(e, l) })
}

// expect checks the number of findings, and that the report and the remarks hold some phrases.
func (r *rig) expect(findings int, phrases ...string) {
	r.Helper()
	config := r.context.runner.config
	config.Recorder.Flush()
	var found report.Collector
	remarks, err := relay.Gather(config.Folder, &found)
	if err != nil {
		r.Fatal(err)
	}
	text := report.Text{}.Report(found.Report()) + remarks.String()
	if len(found.Report().Findings) != findings {
		r.Errorf("want %d findings, got:\n%s", findings, text)
	}
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			r.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func TestUnorderedCommandsInTheAPIsWords(t *testing.T) {
	r := newRig(t)
	r.launch(r.first)
	r.read(r.first, 0, 16)
	r.read(r.second, 4, 12)
	r.expect(0)
	r.read(r.second, 2, 14)
	r.expect(1, "copy reads bytes that kernel set writes", "written by command 1 of stream 1",
		"2 bytes from 2 to 3 of allocation 1, which is out in kernel set", "synchronise them")
}

func TestMappingForbidsWritesUntilItEnds(t *testing.T) {
	r := newRig(t)
	m := NewMapping(r.bytes(0, 8), MapOptions{Read: true})
	mapIt := func(e *queue.Event) error { return r.context.Map(e, m) }
	r.run(r.first, "map", mapIt)
	r.read(r.first, 0, 8)
	r.context.Unmap(m)
	r.launch(r.first)
	r.expect(0)
	r.run(r.first, "map", mapIt)
	r.launch(r.first)
	r.expect(1, "kernel set writes memory that the host has mapped for reading", "give it back")
}
