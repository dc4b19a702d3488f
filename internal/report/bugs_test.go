package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

func caused(cause, kernel string, line int) plugins.Finding {
	return plugins.Finding{
		Kind: plugins.DataRace, Message: "a race", Kernel: kernel, Cause: cause, Count: 2,
		Locations: []plugins.Location{at(plugins.Primary, "k.cl", line, 3, "  v[i] = 1;")},
	}
}

func suppressions(t *testing.T, text string) []Suppression {
	path := filepath.Join(t.TempDir(), "s.txt")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	list, err := ReadSuppressions(path)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// throughFile returns a report as another process would read it.
func throughFile(t *testing.T, r Report) Report {
	path := filepath.Join(t.TempDir(), "r.json")
	if err := r.WriteFile(path, ""); err != nil {
		t.Fatal(err)
	}
	read, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestOneCauseIsOneFinding(t *testing.T) {
	otherKind := caused("barrier", "a", 9)
	otherKind.Kind = plugins.Uninitialized
	var c Collector
	c.Add(caused("barrier", "a", 5), caused("barrier", "a", 6), caused("barrier", "b", 7), caused("barrier", "a", 6), otherKind)
	r := throughFile(t, c.Report())
	const want = "  also:   k.cl:6:3, 4 times\n  also:   k.cl:7:3 in kernel b, 2 times\n"
	if text := (Text{}).Report(r); !strings.Contains(text, want) || !strings.Contains(text, "2 errors, seen 10 times") {
		t.Errorf("got\n%s", text)
	}
	result := r.sarif("").Runs[0].Results[0]
	if related := result.RelatedLocations; len(related) != 2 || related[1].Physical.Region.StartLine != 7 || result.OccurrenceCount != 8 {
		t.Errorf("got %+v", result)
	}
}

func TestVariantsOfOneTextShareTheirBugs(t *testing.T) {
	in := func(file, function string, line int) plugins.Finding {
		f := caused(file+":4:3: it lacks a flag", "k", line)
		f.Locations = append(f.Locations, at(plugins.Related, "", 4, 3, "  barrier(0);"))
		for i := range f.Locations {
			f.Locations[i].File = "/cache/" + file
			f.Locations[i].Function = function
		}
		return f
	}
	var c Collector
	c.Add(in("input-00000001.cl", "fft", 5), in("input-00000002.cl", "fft", 6), in("input-00000003.cl", "unrelated", 5))
	if f := c.Report().Findings; len(f) != 2 || len(f[0].Also) != 1 {
		t.Errorf("got %+v", f)
	}
}

func TestMismatchesOnOneLineStayApart(t *testing.T) {
	line := []plugins.Location{at(plugins.Primary, "p.yaml", 3, 0, "")}
	var c Collector
	c.Add(
		plugins.Finding{Kind: plugins.Mismatch, Object: "int a[2]", Locations: line},
		plugins.Finding{Kind: plugins.Mismatch, Object: "int b[2]", Locations: line},
	)
	if n := c.Report().Errors(); n != 2 {
		t.Errorf("got %d errors", n)
	}
}

func TestSilencingOnePlaceLeavesTheOthers(t *testing.T) {
	var process Collector
	process.Add(caused("barrier", "a", 5), caused("barrier", "a", 6), caused("", "a", 20), caused("", "b", 20))
	c := Collector{Suppressions: suppressions(t, "* * k.cl:5\n* a k.cl:20")}
	c.Merge(throughFile(t, process.Report()))
	if f := c.Report().Findings; len(Flatten(f)) != 2 || placeOf(f[0]).Line != 6 || f[1].Kernel != "b" {
		t.Errorf("got %+v", f)
	}
}

func TestWrittenSuppressionsSilenceOnlyTheirFindings(t *testing.T) {
	in := func(kernel string, place program.Place) plugins.Finding {
		return plugins.Finding{Kind: plugins.Trap, Message: "two\nlines", Kernel: kernel, Locations: []plugins.Location{{Place: place}}}
	}
	findings := []plugins.Finding{
		caused("barrier", "a", 5), caused("barrier", "a", 6),
		in("(anonymous namespace)::scan<int, 2>", program.Place{File: `/elsewhere/my  #1\a:b.cu`, Line: 3}),
		in("k", program.Place{File: "input-0123abcd.cl", Line: 3}),
		in("", program.Place{Function: "clFinish"}),
	}
	c := Collector{MaxErrors: 1}
	c.Add(findings...)
	path := filepath.Join(t.TempDir(), "known.txt")
	if added, err := c.Report().AppendSuppressions(path); err != nil || added != len(findings) {
		t.Fatalf("added %d: %v", added, err)
	}
	list, err := ReadSuppressions(path)
	if err != nil {
		t.Fatal(err)
	}
	later := Collector{Suppressions: list}
	rebuilt := in("k", program.Place{File: "input-99999999.cl", Line: 3})
	if fresh := later.Add(append(findings, rebuilt)...); fresh != nil {
		t.Errorf("these are not silenced: %+v", fresh)
	}
	if fresh := later.Add(caused("barrier", "a", 7), in("", program.Place{Function: "clFlush"})); len(fresh) != 2 {
		t.Errorf("of two new findings, these are left: %+v", fresh)
	}
}

func TestLiveFindingsArePrintedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		c := Collector{Suppressions: suppressions(t, "* * k.cl:30")}
		live := c.StartLive(&out, Text{})
		var launch plugins.Launch
		live.Attach(&launch)
		printedAfter := func(d time.Duration) int {
			time.Sleep(d)
			synctest.Wait()
			return strings.Count(out.String(), "error:")
		}
		launch.OnFinding(caused("barrier", "a", 6))
		launch.OnFinding(caused("", "a", 30))
		if printedAfter(liveDelay/2) != 0 || printedAfter(liveDelay) != 1 {
			t.Fatalf("got\n%s", &out)
		}
		throughCall := caused("", "a", 10)
		throughCall.Locations = append(throughCall.Locations, at(plugins.Caller, "k.cl", 12, 1, "f();"))
		launch.OnFinding(caused("barrier", "a", 5))
		launch.OnFinding(throughCall)
		if printedAfter(liveInterval) != 2 {
			t.Fatalf("got\n%s", &out)
		}
		c.Add(caused("barrier", "a", 5), caused("barrier", "a", 6), caused("", "a", 10), caused("", "a", 20))
		rest := Text{Shown: live.Close()}.Report(c.Report())
		const update = "k.cl:6:3: note: more on the data-race finding above\n  seen:   2 times; the first is shown\n  also:   k.cl:5:3, 2 times\n"
		if printedAfter(liveDelay) != 2 || strings.Count(rest, "error:") != 1 || !strings.HasPrefix(rest, update) {
			t.Errorf("got\n%s\nand then\n%s", &out, rest)
		}
	})
}

func TestSARIFHasWhatGitHubRequires(t *testing.T) {
	var c Collector
	host := plugins.Location{Place: program.Place{Function: "clEnqueueFillBuffer"}}
	c.Add(
		plugins.Finding{Kind: "mine", Message: "nowhere"},
		plugins.Finding{Kind: plugins.UnorderedCommands, Message: "two calls", Locations: []plugins.Location{host, host}},
		plugins.Finding{Kind: plugins.MappedMemory, Message: "a call and a kernel", Locations: []plugins.Location{host, race().Locations[1]}},
	)
	run := c.Report().sarif("v1").Runs[0]
	for i, want := range []string{noSourceFile, noSourceFile, "src/reverse.cl"} {
		if got := run.Results[i].Locations[0].Physical.Artifact.URI; got != want {
			t.Errorf("result %d is in %q, want %q", i, got, want)
		}
	}
	text, err := json.Marshal(run)
	for _, empty := range []string{`:""`, `Line":0`, `Column":0`} {
		if err != nil || strings.Contains(string(text), empty) {
			t.Errorf("a required value is empty (%v): %s", err, text)
		}
	}
}

func TestSummaryCountsExcusedWrites(t *testing.T) {
	var c Collector
	for range 2 {
		c.AddLaunch(kernelOf(program.OpenCL, "k"), space, Result{SameValueWrites: []string{"out", "flag"}})
	}
	if got := (Text{}).Summary(throughFile(t, c.Report())); !strings.Contains(got, "excused on 2 objects (out, flag)") {
		t.Errorf("got %s", got)
	}
}
