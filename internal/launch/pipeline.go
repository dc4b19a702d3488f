package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

const (
	pipelineVersion = 1
	maxPipelineSize = 4 << 20
	maxNesting      = 16
	maxSteps        = 1 << 14
)

// Read reads a .sim or pipeline file, by its extension. It returns nil for any other file.
func Read(path string) (*Run, error) {
	switch extension(path) {
	case ".sim":
		return readSim(path)
	case ".yaml", ".yml":
		text, err := usertext.Read(path, maxPipelineSize)
		if err != nil {
			return nil, err
		}
		return parsePipeline(path, text)
	}
	return nil, nil
}

type pipelineReader struct {
	yamlReader
	run     Run
	buffers map[string]*Data
	// described holds the keys of the named buffers.
	described map[*Data]map[string]*yaml.Node
	steps     int
	depth     int // of the members that are being read
}

func parsePipeline(file, text string) (*Run, error) {
	var document, extra yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, Where{File: file}.errorf("the file is empty; a pipeline starts with version: %d", pipelineVersion)
	}
	if err != nil {
		return nil, syntaxError(file, text, err)
	}
	err = decoder.Decode(&extra)
	if err == nil && !isNull(extra.Content[0]) {
		return nil, Where{file, extra.Line}.errorf("a second document starts here, and a pipeline has only one")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(file, text, err)
	}
	r := pipelineReader{yamlReader: yamlReader{file: file}, buffers: map[string]*Data{}, described: map[*Data]map[string]*yaml.Node{}}
	r.pipeline(document.Content[0])
	if r.err != nil {
		return nil, r.err
	}
	return &r.run, nil
}

// commonSlips are what pasted text often holds, and YAML's own messages do not point at.
var commonSlips = [...]struct{ text, name string }{
	{"\n\t", "a tab in its indentation"},
	{"\u00a0", "a no-break space"},
	{"```", "a Markdown fence"},
}

// syntaxError rewrites "yaml: line 3: problem" in the form of our other errors.
func syntaxError(file, text string, err error) error {
	where := Where{File: file}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if position, problem, found := strings.Cut(message, ": "); found {
		if line, err := strconv.Atoi(strings.TrimPrefix(position, "line ")); err == nil {
			where.Line = line
			message = problem
		}
	}
	for _, slip := range commonSlips {
		if at := strings.Index(text, slip.text); at >= 0 {
			message += fmt.Sprintf("; line %d has %s", 1+strings.Count(text[:at+1], "\n"), slip.name)
		}
	}
	return where.errorf("not valid YAML: %s", message)
}

func (r *pipelineReader) pipeline(root *yaml.Node) {
	r.checkVersion(root) // first, since another version may have other keys
	f := r.fields(root, "a pipeline", "version program programs build-options variables buffers launches")
	options := r.text(f["build-options"])
	if f["program"] != nil {
		r.program("", f["program"], options)
	}
	for _, e := range r.entries(f["programs"], "programs") {
		r.program(e.key.Value, r.follow(e.value), options)
	}
	if r.run.Programs == nil {
		r.fail(root, "the pipeline names no program")
	}
	for _, e := range r.entries(f["variables"], "variables") {
		r.variable(e)
	}
	for _, e := range r.entries(f["buffers"], "buffers") {
		r.namedBuffer(e, dataKeys+" part-of offset")
	}
	for _, d := range r.run.Buffers { // only now, since a pointer may lead to a later buffer
		r.members(d, r.described[d])
	}
	r.run.Steps = r.sequence(root, f["launches"], 0)
}

func (r *pipelineReader) checkVersion(root *yaml.Node) {
	entries := r.entries(root, "a pipeline")
	i := slices.IndexFunc(entries, func(e entry) bool { return strings.EqualFold(e.key.Value, "version") })
	if i < 0 {
		r.fail(root, "a pipeline starts with version: %d", pipelineVersion)
		return
	}
	version := r.text(entries[i].value)
	if strings.TrimSuffix(version, ".0") != strconv.Itoa(pipelineVersion) {
		r.fail(entries[i].key, "the file has version %s, and this oclsim reads version %d", usertext.Quote(version), pipelineVersion)
	}
}

func (r *pipelineReader) program(name string, n *yaml.Node, options string) {
	if n == nil {
		return
	}
	p := &Program{Name: name, BuildOptions: options}
	files := n
	if n.Kind == yaml.MappingNode {
		f := r.fields(n, "a program", "files build-options")
		files = f["files"]
		p.BuildOptions = strings.TrimSpace(options + " " + r.text(f["build-options"]))
	}
	for _, file := range r.items(files) {
		p.Files = append(p.Files, r.path(file))
	}
	if p.Files == nil {
		r.fail(n, "the program has no files")
	}
	r.run.Programs = append(r.run.Programs, p)
}

func (r *pipelineReader) sequence(parent, n *yaml.Node, depth int) (steps []*Step) {
	if depth > maxNesting {
		r.fail(parent, "launches are nested past the limit of %d", maxNesting)
	}
	for _, item := range r.items(n) {
		r.steps++
		if r.steps > maxSteps {
			r.fail(item, "the pipeline is past the limit of %d launches; use repeat", maxSteps)
		}
		if r.err != nil {
			return nil
		}
		steps = append(steps, r.step(item, depth))
	}
	if steps == nil {
		r.fail(parent, "there are no launches")
	}
	return steps
}

func (r *pipelineReader) step(n *yaml.Node, depth int) *Step {
	f := r.fields(n, "a launch", "kernel program global local offset grid block shared-mem args repeat launches")
	s := &Step{Where: r.where(n), Repeat: 1}
	if repeat := f["repeat"]; repeat != nil {
		s.Repeat = int(r.integer(repeat))
		if s.Repeat < 1 {
			r.fail(repeat, "repeat is at least 1")
		}
	}
	if inner := f["launches"]; inner != nil {
		delete(f, "repeat")
		if len(f) > 1 {
			r.fail(n, "a group of launches takes only repeat and launches")
		}
		s.Steps = r.sequence(n, inner, depth+1)
		return s
	}
	s.Program = r.programOf(n, f["program"])
	s.Kernel = r.text(f["kernel"])
	s.Offset = r.sizes(f["offset"])
	s.SharedMem = r.integer(f["shared-mem"])
	r.check(n, s.SetSizes(r.sizes(f["global"]), r.sizes(f["grid"]), r.sizes(f["local"]), r.sizes(f["block"])))
	if args := f["args"]; args != nil && args.Kind == yaml.MappingNode {
		for _, e := range r.entries(args, "args") {
			s.Args = append(s.Args, r.argument(e.key.Value, e.value))
		}
	} else {
		for _, item := range r.items(args) {
			s.Args = append(s.Args, r.argument("", item))
		}
	}
	return s
}

func (r *pipelineReader) programOf(launch, n *yaml.Node) *Program {
	name := r.text(n)
	var names []string
	for _, p := range r.run.Programs {
		if p.Name == name || name == "" && len(r.run.Programs) == 1 {
			return p
		}
		names = append(names, p.Name)
	}
	if name == "" {
		r.fail(launch, "the launch must name its program: one of %s", strings.Join(names, ", "))
	} else {
		r.check(n, unknownWord("program", name, names))
	}
	return nil
}

func (r *pipelineReader) argument(name string, n *yaml.Node) Arg {
	arg := Arg{Where: r.where(n), Name: name}
	n = r.follow(n)
	switch {
	case n != nil && isNull(n) && n.Value == "":
		r.fail(n, "the argument is empty; write null for a null pointer")
	case isNull(n):
	case n.Kind == yaml.MappingNode:
		f := r.fields(n, "an argument", dataKeys+" buffer offset local sampler")
		switch {
		case f["buffer"] != nil:
			arg.Data = r.buffer(f["buffer"])
			arg.Offset = r.integer(f["offset"])
			delete(f, "offset")
			if len(f) > 1 {
				r.fail(n, "buffer goes with offset only; describe the buffer under buffers")
			}
		case f["offset"] != nil:
			r.fail(n, "offset goes with buffer")
		case f["local"] != nil:
			f["count"] = f["local"]
			arg.Data = r.data(n, f)
		default:
			f["values"] = cmp.Or(f["sampler"], f["values"])
			arg.Data = r.data(n, f)
			r.members(arg.Data, f)
		}
	case n.Kind == yaml.ScalarNode && r.namesBuffer(n.Value):
		arg.Data = r.buffer(n)
	default:
		arg.Data = r.shortData(n)
	}
	if arg.Data != nil {
		arg.Data.Scope = r.buffers
	}
	return arg
}
