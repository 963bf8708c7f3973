package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/internal/connect/exchange"
	"pricer/internal/desk"
)

// Connections are a property's links to other systems, by name.
type Connections struct {
	Connections []desk.Connection `json:"connections"`
}

// ConnectionParams is one connection of a property.
type ConnectionParams struct {
	PropertyParam
	Name string `path:"name" example:"channels" doc:"The name that the connection was given."`
}

type toConnection[T any] struct {
	ConnectionParams
	Body T
}

func (s *Server) connectionRoutes() {
	const tag, path = "Connections", propertyPath + "/connections/{name}"
	type connection = body[desk.Connection]
	roleOf := func(ctx context.Context) db.Role { return ctx.Value(keyInContext{}).(*db.Key).Role }
	route(s, call{"list-connections", http.MethodGet, propertyPath + "/connections", db.ReadRole, tag, "List the connections and their health"},
		func(ctx context.Context, in *PropertyParam) (*body[Connections], error) {
			all, err := s.desk.Connections(ctx, in.ID, roleOf(ctx))
			return answer(Connections{all}, err)
		})
	route(s, call{"put-connection", http.MethodPut, path, db.AdminRole, tag, "Set a connection, and send it what is on sale"},
		func(ctx context.Context, in *toConnection[exchange.Request]) (*connection, error) {
			return answer(s.desk.PutConnection(ctx, actor(ctx), in.ID, in.Name, in.Body))
		})
	route(s, call{"get-connection", http.MethodGet, path, db.ReadRole, tag, "Show a connection and its health"},
		func(ctx context.Context, in *ConnectionParams) (*connection, error) {
			return answer(s.desk.Connection(ctx, in.ID, in.Name, roleOf(ctx)))
		})
	route(s, call{"delete-connection", http.MethodDelete, path, db.AdminRole, tag, "Remove a connection and its credentials"},
		func(ctx context.Context, in *ConnectionParams) (*struct{}, error) {
			return &struct{}{}, s.desk.DeleteConnection(ctx, actor(ctx), in.ID, in.Name)
		})
	route(s, call{"test-connection", http.MethodPost, path + "/test", db.AdminRole, tag, "Try the credentials, and list a PMS's room types and plans"},
		func(ctx context.Context, in *ConnectionParams) (*body[desk.ConnectionTest], error) {
			return answer(s.desk.TestConnection(ctx, in.ID, in.Name))
		})
	route(s, call{"preview-push", http.MethodGet, path + "/preview", db.ReadRole, tag, "Show what the first push would send"},
		func(ctx context.Context, in *ConnectionParams) (*body[desk.PushPreview], error) {
			return answer(s.desk.PreviewPush(ctx, in.ID, in.Name))
		})
	route(s, call{"confirm-push", http.MethodPost, path + "/confirmation", db.AdminRole, tag, "Let a previewed connection push"},
		func(ctx context.Context, in *toConnection[desk.PushConfirmation]) (*connection, error) {
			return answer(s.desk.ConfirmPush(ctx, actor(ctx), in.ID, in.Name, in.Body))
		})
	route(s, call{"pause-connection", http.MethodPost, path + "/pause", db.WriteRole, tag, "Stop pulling and pushing"},
		func(ctx context.Context, in *ConnectionParams) (*connection, error) {
			return answer(s.desk.PauseConnection(ctx, actor(ctx), in.ID, in.Name))
		})
	route(s, call{"resume-connection", http.MethodPost, path + "/resume", db.WriteRole, tag, "End a pause, or catch up now"},
		func(ctx context.Context, in *ConnectionParams) (*connection, error) {
			return answer(s.desk.ResumeConnection(ctx, actor(ctx), in.ID, in.Name))
		})
	route(s, call{"answer-connection", http.MethodPost, path + "/answers", db.WriteRole, tag, "Settle the fetched file that waits for a person"},
		func(ctx context.Context, in *toConnection[db.FileAnswers]) (*connection, error) {
			return answer(s.desk.AnswerConnection(ctx, actor(ctx), in.ID, in.Name, in.Body))
		})
}
