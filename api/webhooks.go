package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/internal/desk"
)

func (s *Server) webhookRoutes() {
	const tag, path = "Webhooks", propertyPath + "/webhook"
	route(s, call{"put-webhook", http.MethodPut, path, db.AdminRole, tag, "Send the rates to an address, now and whenever they change"},
		func(ctx context.Context, in *sending[desk.WebhookRequest]) (*body[desk.Webhook], error) {
			return answer(s.desk.SetWebhook(ctx, actor(ctx), in.ID, in.Body))
		})
	route(s, call{"get-webhook", http.MethodGet, path, db.AdminRole, tag, "Show the webhook and its secret"},
		func(ctx context.Context, in *PropertyParam) (*body[desk.Webhook], error) {
			return answer(s.desk.Webhook(ctx, in.ID))
		})
	route(s, call{"delete-webhook", http.MethodDelete, path, db.AdminRole, tag, "Stop sending the rates"},
		func(ctx context.Context, in *PropertyParam) (*struct{}, error) {
			return &struct{}{}, s.desk.DeleteWebhook(ctx, actor(ctx), in.ID)
		})
	route(s, call{"list-deliveries", http.MethodGet, propertyPath + "/deliveries", db.ReadRole, tag, "List the latest webhook messages, newest first"},
		func(ctx context.Context, in *LimitParams) (*body[desk.DeliveryLog], error) {
			return answer(s.desk.Deliveries(ctx, in.ID, in.Limit))
		})
}
