// Package plugins is the interface between the engine and whatever watches it run.
package plugins

// Plugin watches launches.
type Plugin interface {
	Name() string
}
