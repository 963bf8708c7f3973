// Package faults holds only tests. They run pricer and trainer as real processes,
// and then kill them, take Postgres away, or make them work all at once.
//
// They take a minute or two, mostly spent waiting for killed jobs to be rescued, and
// -short skips them. The long forms are behind flags:
//
//	go test ./internal/faults -v -timeout 1h -run Kill -kills 100
//	go test ./internal/faults -v -timeout 1h -run Chain -properties 1000
package faults
