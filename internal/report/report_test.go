package report

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func at(role plugins.Role, file string, line, column int, source string) plugins.Location {
	return plugins.Location{Place: program.Place{File: file, Line: line, Column: column, Function: "reverse"}, Role: role, Source: source}
}

func race() plugins.Finding {
	read := at(plugins.Primary, "src/reverse.cl", 8, 14, "  out[gid] = tile[63 - lid];")
	read.Label = "read by work-item (63,0,0), local (63,0,0) of group (0,0,0)"
	read.Item = &workitem.Item{Global: workitem.ID{63}, Local: workitem.ID{63}}
	write := at(plugins.Other, "src/reverse.cl", 7, 13, "  tile[lid] = in[gid];")
	write.Message = "the write, with no barrier between it and the read"
	write.Label = "written by work-item (0,0,0), local (0,0,0) of group (0,0,0)"
	return plugins.Finding{
		Kind: plugins.DataRace, Message: "data race on tile[0]: read and write by different work-items", Kernel: "reverse<int, 2>",
		Locations: []plugins.Location{read, write, at(plugins.Declaration, "src/reverse.cl", 4, 15, "  local float tile[64];")},
		Object:    "local float tile[64], declared at reverse.cl:4:15 in kernel reverse",
		Count:     1024, Groups: 16, OfGroups: 16, Elements: "tile[0] to tile[63]",
		Hint: "put barrier(CLK_LOCAL_MEM_FENCE) between lines 7 and 8",
	}
}

// awkward has tabs, wide and combining characters, escape sequences and a backtrace.
func awkward() plugins.Finding {
	const line = "\t/* 数e\u0301\x1b[2J\xff */\tif (x) {}"
	use := at(plugins.Primary, "my #1.cu", 123456, strings.Index(line, "x)")+1, line)
	use.Label = "used by thread (1,0,0)"
	return plugins.Finding{
		Kind: plugins.Uninitialized, Message: "uninitialised {0} [x](y)\n\u202edecides a branch", Dialect: program.CUDA, Count: 2, Groups: 1, OfGroups: 4,
		Locations: []plugins.Location{
			use, at(plugins.Origin, "k.ll", 3, 0, "  %x = alloca i32"),
			at(plugins.Caller, "my #1.cu", 9, 203, strings.Repeat("; ", 101)+"f(x)"+strings.Repeat(" ;", 100)),
			{Place: program.Place{Function: "built", Instruction: "call void @f()"}, Role: plugins.Caller},
		},
	}
}

var space = workitem.Range{Dims: 3, Global: workitem.ID{1024, 1, 1}, Local: workitem.ID{64, 1, 1}}

func kernelOf(dialect program.Dialect, name string) *program.Kernel {
	return &program.Kernel{Name: name, Program: &program.Program{Target: program.Target{Dialect: dialect}}}
}

func TestGolden(t *testing.T) {
	var c Collector
	c.AddLaunch(kernelOf(program.OpenCL, "reverse"), space, Result{Findings: []plugins.Finding{race(), awkward()}, Groups: 16, GroupsRun: 16})
	r := c.Report()
	outputs := map[string]string{"report.txt": Text{}.Report(r), "color.txt": Text{Color: true}.Finding(race())}
	for _, name := range []string{"report.json", "report.sarif"} {
		path := filepath.Join(t.TempDir(), name)
		if err := r.WriteFile(path, "v1.2.3"); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		outputs[name] = string(data)
	}
	for name, got := range outputs {
		path := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s differs (refresh it with -update): %v\n%s", name, err, diff)
		}
	}
}

func TestSummary(t *testing.T) {
	whole := Result{Groups: 16, GroupsRun: 16}
	opencl := kernelOf(program.OpenCL, "k")
	for want, collect := range map[string]func(*Collector){
		"no errors in kernel k (global size 1024, local size 64)": func(c *Collector) { c.AddLaunch(opencl, space, whole) },
		"no errors in kernel k (grid 16, block 64); checks left out: race, uninit": func(c *Collector) {
			c.Skipped = []string{"race", "uninit"}
			c.AddLaunch(kernelOf(program.HIP, "k"), space, whole)
		},
		"partial run: nothing found so far in kernel k (global size 1024, local size 64); 2 of 16 groups finished": func(c *Collector) {
			c.AddLaunch(opencl, space, Result{Groups: 16, GroupsRun: 2})
		},
		"partial run: nothing found so far in 2 launches of kernel k; interrupted": func(c *Collector) {
			c.AddLaunch(opencl, space, whole)
			c.AddLaunch(opencl, space, whole)
			c.Stop("interrupted")
		},
		"no errors in 2 BLAS calls; 1 build failed, whose kernels were not checked": func(c *Collector) {
			c.AddLibraryCall()
			c.AddLibraryCall()
			c.AddFailedBuilds(1)
		},
		"no errors in 5 launches of 5 kernels and 1 BLAS call; kernel a was not checked in other orders, since x; " +
			"kernel b was not checked in other orders, since x; kernel c was not checked in other orders, since x; " +
			"likewise 2 more kernels": func(c *Collector) {
			c.AddLibraryCall()
			for _, name := range "abcde" {
				c.AddLaunch(kernelOf(program.CUDA, string(name)), space, Result{Untried: "x"})
			}
		},
		"2 errors in 2 launches of 2 kernels; 1 not shown (--max-errors)": func(c *Collector) {
			var other Collector
			other.AddLaunch(kernelOf(program.OpenCL, "other"), space, whole)
			other.Add(race(), awkward())
			c.MaxErrors = 1
			c.AddLaunch(opencl, space, whole)
			c.Merge(other.Report())
		},
	} {
		var c Collector
		collect(&c)
		if got := (Text{}).Summary(c.Report()); got != "oclsim: "+want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRepeatsMerge(t *testing.T) {
	swapped, otherProgram := race(), race()
	swapped.Locations[0], swapped.Locations[1] = swapped.Locations[1], swapped.Locations[0]
	otherProgram.Locations[0].Source = "  other text;"
	var c Collector
	fresh := c.Add(race(), swapped, otherProgram)
	if f := c.Report().Findings; len(fresh) != 2 || len(f) != 2 || f[0].Count != 2048 || f[0].OfGroups != 32 {
		t.Errorf("got %+v", f)
	}
}

func TestComments(t *testing.T) {
	for comment, silenced := range map[string]bool{
		"// oclsim: ignore":                          true,
		"//OCLSIM:ignore trap, data-race -- benign":  true,
		"/* oclsim: ignore data-race */":             true,
		"// benign; oclsim: ignore (see the header)": true,
		"// oclsim: ignore out-of-bounds":            false,
		"// oclsim: ignored":                         false,
		`printf("oclsim: ignore ");`:                 false,
	} {
		f := race()
		f.Locations[1].Source += " " + comment
		var c Collector
		c.Add(f, f)
		if r := c.Report(); (r.Errors() == 0) != silenced || r.Errors()+r.Summary.Silenced != 1 {
			t.Errorf("%s: %d errors and %d silenced", comment, r.Errors(), r.Summary.Silenced)
		}
	}
}

func TestSuppressions(t *testing.T) {
	for line, want := range map[string]string{
		"data-race":                       "silenced",
		"\uFEFFData-Race\trev* # why\r\n": "silenced",
		"* reverse reverse.cl:7":          "silenced",
		`* reverse<int,2> src\*.cl:1-4`:   "silenced",
		"trap":                            "reported",
		"data-race rev":                   "reported",
		"* * verse.cl":                    "reported",
		"* * reverse.cl:9-20":             "reported",
		"\ndata-rase":                     `s.txt:2: no kind is named "data-rase" (did you mean "data-race"?)`,
		"data-race,reverse":               "with spaces between them",
		"* * reverse.cl:x":                "is not a line",
	} {
		path := filepath.Join(t.TempDir(), "s.txt")
		if err := os.WriteFile(path, []byte(line), 0o666); err != nil {
			t.Fatal(err)
		}
		list, err := ReadSuppressions(path)
		c := Collector{Suppressions: list}
		got := "silenced"
		if err != nil {
			got = err.Error()
		} else if c.Add(race()) != nil {
			got = "reported"
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}
