package hazard

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

type named string

func (n named) Who() string { return string(n) }

func (n named) Where() (program.Place, string) { return program.Place{Function: string(n)}, "" }

func TestRaceNamesBothAccesses(t *testing.T) {
	var c Checker[named]
	root, other := memory.Wrap(make([]byte, 16)), memory.Wrap(make([]byte, 16))
	writer := c.Start()
	c.Touch(root, Access[named]{writer, Write, "the writer"}, Ranges{{0, 8}})

	if races := c.Touch(root, Access[named]{c.Start(writer), Read, "a follower"}, Ranges{{0, 8}}); races != nil {
		t.Errorf("an ordered read races: %v", races)
	}
	read := Access[named]{c.Start(), Read, "the reader"}
	if races := c.Touch(other, read, Ranges{{0, 8}}); races != nil {
		t.Errorf("a read of another object races: %v", races)
	}
	races := c.Touch(root, read, Ranges{{4, 12}})
	if len(races) != 1 {
		t.Fatalf("got %d races, want 1", len(races))
	}
	if diff := cmp.Diff(Ranges{{4, 8}}, races[0].Bytes); diff != "" {
		t.Error(diff)
	}
	want := []plugins.Location{
		{Place: program.Place{Function: "the reader"}, Role: plugins.Primary, Label: "read by the reader"},
		{Place: program.Place{Function: "the writer"}, Role: plugins.Other, Label: "written by the writer", Message: "a note"},
	}
	if diff := cmp.Diff(want, races[0].Locations("a note")); diff != "" {
		t.Error(diff)
	}

	c.Forget(root)
	if races := c.Touch(root, Access[named]{c.Start(), Write, "a later owner"}, Ranges{{0, 16}}); races != nil {
		t.Errorf("a forgotten object races: %v", races)
	}
}

func TestUnrecordedLaunch(t *testing.T) {
	in, out := memory.Wrap(make([]byte, 4)), memory.Wrap(make([]byte, 4))
	kernel := &program.Kernel{Params: []*program.Param{{Type: &program.Type{Const: true}}, {Type: &program.Type{}}}}
	for name, test := range map[string]struct {
		root          *memory.Object
		mode          Mode
		follows, want bool
	}{
		"read of its input":          {root: in, mode: Read},
		"write of its input":         {root: in, mode: Write, want: true},
		"read of its output":         {root: out, mode: Read, want: true},
		"ordered read of its output": {root: out, mode: Read, follows: true},
	} {
		var c Checker[named]
		launched := c.Start()
		c.NoteUnrecorded(launched, interp.Launch{Kernel: kernel, Args: []interp.Arg{{Object: in}, {Object: out}}})
		var after *Task
		if test.follows {
			after = launched
		}
		if got := c.MayRace(test.root, Access[named]{Task: c.Start(after), Mode: test.mode}); got != test.want {
			t.Errorf("%s: MayRace is %v", name, got)
		}
	}
}
