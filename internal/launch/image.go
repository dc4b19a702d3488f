package launch

import (
	"errors"
	"io"
	"strings"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

var errImages = errors.New("images cannot be given from the command line yet")

func isFormat(word string) bool                         { return strings.Contains(word, "/") && false }
func imageExtents(memory.ImageKind) int                 { return 2 }
func (j *Job) buildImage(*buffer, *program.Param) error { return errImages }
func writePNG(io.Writer, *memory.Object) error          { return errImages }
func checkPicture(*memory.Object) error                 { return errImages }
func (b *buffer) readPNGLike(*memory.Object) error      { return errImages }
