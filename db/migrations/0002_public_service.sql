CREATE TABLE "identities" (
	"issuer" text NOT NULL,
	"subject" text NOT NULL,
	"member_id" uuid NOT NULL,
	"label" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "identities_issuer_subject_pk" PRIMARY KEY("issuer","subject"),
	CONSTRAINT "identities_memberId_issuer_unique" UNIQUE("member_id","issuer")
);
--> statement-breakpoint
CREATE TABLE "blob_puts" (
	"sha256" text NOT NULL,
	"at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "call_tickets" (
	"id" uuid PRIMARY KEY NOT NULL,
	"provider" text NOT NULL,
	"place" bigint GENERATED ALWAYS AS IDENTITY (sequence name "call_tickets_place_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"seen_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "processes" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"traits" json NOT NULL,
	"file_mark" text,
	"seen_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "known_clients" (
	"key" text PRIMARY KEY NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "open_streams" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"key" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "rate_limits" (
	"key" text PRIMARY KEY NOT NULL,
	"full_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "confirmed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "suspended_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "suspended_for" text;--> statement-breakpoint
ALTER TABLE "battles" ADD COLUMN "files_removed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "battles" ADD COLUMN "conversations_removed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "battles" ADD COLUMN "attachments_removed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "economy_days" ADD COLUMN "files_removed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "economy_days" ADD COLUMN "conversations_removed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "suite_trials" ADD COLUMN "files_removed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "suite_trials" ADD COLUMN "conversations_removed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_member_id_members_id_fk" FOREIGN KEY ("member_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "blob_puts_sha256_index" ON "blob_puts" USING btree ("sha256");--> statement-breakpoint
CREATE INDEX "call_tickets_provider_place_index" ON "call_tickets" USING btree ("provider","place");--> statement-breakpoint
CREATE INDEX "open_streams_key_index" ON "open_streams" USING btree ("key");--> statement-breakpoint
ALTER TABLE "rate_limits" SET UNLOGGED;--> statement-breakpoint
ALTER TABLE "open_streams" SET UNLOGGED;
