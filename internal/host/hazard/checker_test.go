package hazard

import (
	"testing"

	"github.com/google/go-cmp/cmp"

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
	c.Touch(root, Access[named]{writer, Write, "the writer"}, SetOf(Range{0, 8}))

	if races := c.Touch(root, Access[named]{c.Start(writer), Read, "a follower"}, SetOf(Range{0, 8})); races != nil {
		t.Errorf("an ordered read races: %v", races)
	}
	read := Access[named]{c.Start(), Read, "the reader"}
	if races := c.Touch(other, read, SetOf(Range{0, 8})); races != nil {
		t.Errorf("a read of another object races: %v", races)
	}
	races := c.Touch(root, read, SetOf(Range{4, 12}))
	if len(races) != 1 {
		t.Fatalf("got %d races, want 1", len(races))
	}
	if diff := cmp.Diff(Range{4, 8}, races[0].Bytes.Hull()); diff != "" {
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
	if races := c.Touch(root, Access[named]{c.Start(), Write, "a later owner"}, SetOf(Range{0, 16})); races != nil {
		t.Errorf("a forgotten object races: %v", races)
	}
}
