package builtin

var printf Entry
