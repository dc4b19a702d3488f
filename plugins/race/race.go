package race

import "github.com/oclsim/oclsim/plugins"

type Plugin struct{ Strict bool }

func (Plugin) Name() string { return "race" }

func (Plugin) Attach(l *plugins.Launch) plugins.Subscription { return plugins.Subscription{} }
