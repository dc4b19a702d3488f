package launch

import (
	"context"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/program"
)

// Load compiles and links the files. Of the named kernels, it instantiates those of templates that
// the program does not instantiate itself.
func (p *Program) Load(ctx context.Context, kernels ...string) (*program.Program, error) {
	options := load.Options{BuildOptions: p.BuildOptions}
	loaded, err := load.Files(ctx, p.Files, options)
	hasTemplates := slices.ContainsFunc(p.Files, func(file string) bool { return load.LanguageOf(file).IsCPlusPlus() })
	if err != nil || !hasTemplates {
		return loaded, err
	}
	for _, name := range kernels {
		if _, err := loaded.Kernel(name); err != nil && load.TemplateName(name) != "" {
			options.Instances = append(options.Instances, name)
		}
	}
	if options.Instances == nil {
		return loaded, nil
	}
	return load.Files(ctx, p.Files, options)
}

// IdleTemplates lists the templates in the files that no kernel of the loaded program comes from.
func (p *Program) IdleTemplates(loaded *program.Program) (idle []load.Template) {
	for _, file := range p.Files {
		if !load.LanguageOf(file).IsCPlusPlus() {
			continue
		}
		source, _ := load.Read(file) // it has been loaded
		for _, t := range source.Templates() {
			if !slices.ContainsFunc(loaded.Kernels, func(k *program.Kernel) bool { return load.TemplateName(k.Name) == t.Name }) {
				idle = append(idle, t)
			}
		}
	}
	return idle
}

// Kernel is loaded.Kernel, with advice if the name could be that of a template.
func (p *Program) Kernel(loaded *program.Program, name string) (*program.Kernel, error) {
	k, err := loaded.Kernel(name)
	if err == nil {
		return k, nil
	}
	for _, t := range p.IdleTemplates(loaded) {
		if t.Name == load.TemplateName(name+"<") || len(loaded.Kernels) == 0 {
			return nil, fmt.Errorf("nothing instantiates the template %s<%s>; name the kernel with its arguments, as in '%[1]s<...>'",
				t.Name, t.Parameters)
		}
	}
	return nil, err
}

func (r *Run) kernelsOf(p *Program) (names []string) {
	for _, step := range r.Launches() {
		if step.Program == p {
			names = append(names, step.Kernel)
		}
	}
	return names
}
