package triton

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/capture"
	"github.com/oclsim/oclsim/program"
)

// A kernel is one that Triton has compiled for some constants and options.
type kernel struct {
	*program.Kernel
	loaded *device.Program
	file   capture.File
	warps  uint64
	shared int64
}

// Files implements capture.Source.
func (k *kernel) Files() (files []capture.File, options string) { return []capture.File{k.file}, "" }

func (r *Runtime) load(q loadRequest) (reply, error) {
	k, err := r.newKernel(q)
	if err != nil {
		return reply{}, fmt.Errorf("cannot load kernel %s: %w", q.Name, err)
	}
	r.kernels = append(r.kernels, k)
	return reply{Kernel: len(r.kernels)}, nil
}

func (r *Runtime) newKernel(q loadRequest) (*kernel, error) {
	k := &kernel{file: capture.File{Name: q.Name + ".llir", Text: []byte(q.annotated())}, warps: q.Warps, shared: q.Shared}
	p, err := load.Sources(context.Background(), []load.Source{{Name: k.file.Name, Text: k.file.Text}}, load.Options{})
	if err != nil {
		return nil, err
	}
	k.Kernel, err = p.Kernel(q.Name)
	if err != nil {
		return nil, err
	}
	if len(k.Params) != len(q.Params) {
		return nil, fmt.Errorf("its IR has %d parameters, and its signature %d", len(k.Params), len(q.Params))
	}
	k.loaded = device.Load(p, &r.addresses)
	return k, nil
}

var (
	kernelHeader = regexp.MustCompile(`(?m)^(define .*ptx_kernel .*) \{$`)
	nodeNumber   = regexp.MustCompile(`(?m)^!(\d+) = `)
)

// annotated returns the IR with what only Python knows: the parameters' names and types, and which
// files are Triton's own. They go in the text so that a capture has them too.
func (q loadRequest) annotated() string {
	var names, types []string
	for _, p := range q.Params {
		typeName, isPointer := strings.CutPrefix(p.Type, "*")
		if isPointer {
			typeName = strings.TrimPrefix(typeName, "k") + "*" // k marks a pointer to constants
		}
		names = append(names, `!"`+ir.Escape(p.Name)+`"`)
		types = append(types, `!"`+ir.Escape(typeName)+`"`)
	}
	namesNode := firstFreeNode(q.IR)
	typesNode := namesNode + 1
	text := kernelHeader.ReplaceAllString(q.IR, fmt.Sprintf("$1 !kernel_arg_name !%d !kernel_arg_type !%d {", namesNode, typesNode))
	ownFile := regexp.MustCompile(`filename: "([^"]*)", directory: "` + regexp.QuoteMeta(ir.Escape(q.TritonFolder)) + `(/[^"]*)?"`)
	text = ownFile.ReplaceAllString(text, `filename: "`+program.EmbeddedDir+`/triton${2}/${1}", directory: ""`)
	return fmt.Sprintf("%s\n!%d = !{%s}\n!%d = !{%s}\n", text, namesNode, strings.Join(names, ", "), typesNode, strings.Join(types, ", "))
}

func firstFreeNode(text string) (free int) {
	for _, match := range nodeNumber.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1])
		free = max(free, number+1)
	}
	return free
}
