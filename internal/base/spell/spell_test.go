package spell

import "testing"

func TestNearest(t *testing.T) {
	candidates := []string{"reduce", "scan", "matmul", "matmul_tiled", "x"}
	for word, want := range map[string]string{
		"redcue": "reduce", "SCAN": "scan", "scann": "scan", "matmul_tile": "matmul_tiled",
		"mtmul": "matmul", "histogram": "", "y": "", "": "",
	} {
		if got := Nearest(word, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
