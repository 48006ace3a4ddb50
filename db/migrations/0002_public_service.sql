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
CREATE TABLE "battle_reports" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "battle_reports_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"battle_id" uuid NOT NULL,
	"member_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"note" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"closed_at" timestamp (3) with time zone,
	CONSTRAINT "battle_reports_one_a_member" UNIQUE("battle_id","member_id")
);
--> statement-breakpoint
CREATE TABLE "open_servers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"held_until" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "quota_settlement" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"revision" integer NOT NULL,
	"last_use" bigint NOT NULL,
	"counted" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "quota_uses" (
	"number" bigint PRIMARY KEY NOT NULL,
	"battle_id" uuid NOT NULL,
	"holder" text NOT NULL,
	"models" text[] NOT NULL,
	"past" boolean NOT NULL,
	CONSTRAINT "quota_uses_battleId_unique" UNIQUE("battle_id")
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
ALTER TABLE "battle_reports" ADD CONSTRAINT "battle_reports_battle_id_battles_id_fk" FOREIGN KEY ("battle_id") REFERENCES "public"."battles"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "battle_reports" ADD CONSTRAINT "battle_reports_member_id_members_id_fk" FOREIGN KEY ("member_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "blob_puts_sha256_index" ON "blob_puts" USING btree ("sha256");--> statement-breakpoint
CREATE INDEX "battle_reports_member_id_index" ON "battle_reports" USING btree ("member_id");--> statement-breakpoint
CREATE INDEX "battle_reports_open_index" ON "battle_reports" USING btree ("battle_id") WHERE "battle_reports"."closed_at" is null;--> statement-breakpoint
CREATE INDEX "quota_uses_holder_index" ON "quota_uses" USING btree ("holder");--> statement-breakpoint
CREATE INDEX "quota_uses_past_index" ON "quota_uses" USING btree ("number") WHERE "quota_uses"."past";--> statement-breakpoint
CREATE INDEX "call_tickets_provider_place_index" ON "call_tickets" USING btree ("provider","place");--> statement-breakpoint
CREATE INDEX "open_streams_key_index" ON "open_streams" USING btree ("key");--> statement-breakpoint
CREATE INDEX "battles_unjudged_index" ON "battles" USING btree ("status","number") WHERE "battles"."status" <> 'judged';--> statement-breakpoint
CREATE INDEX "battles_demo_index" ON "battles" USING btree ("number") WHERE "battles"."demo";--> statement-breakpoint
CREATE INDEX "trials_model_role_run_id_index" ON "trials" USING btree ("model","role","run_id");--> statement-breakpoint
CREATE INDEX "trials_open_index" ON "trials" USING btree ("status") WHERE "trials"."status" <> 'ended';--> statement-breakpoint
ALTER TABLE "rate_limits" SET UNLOGGED;--> statement-breakpoint
ALTER TABLE "open_streams" SET UNLOGGED;
