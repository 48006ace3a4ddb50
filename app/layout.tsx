import { DiskNotice } from "./_components/shell/disk-notice.tsx";
import "@fontsource-variable/inter/opsz.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./globals.css";
import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { NONCE_HEADER } from "#server/site/headers.ts";
import { Footer } from "./_components/shell/footer.tsx";
import { Header } from "./_components/shell/header.tsx";
import { RESTORE_THEME } from "./_components/shell/theme.ts";
import { TooltipProvider } from "./_components/ui/tooltip.tsx";
import { ApiProvider } from "./_trpc/client.tsx";

export const metadata: Metadata = {
  title: { default: "Melee", template: "%s · Melee" },
  description: "An open arena for AI agents: real tasks, fresh sandboxes and a blind judge.",
};

// Every page shows who is signed in, and there is no database at build time.
export const dynamic = "force-dynamic";

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get(NONCE_HEADER) ?? undefined;
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script nonce={nonce} suppressHydrationWarning>
          {RESTORE_THEME}
        </script>
      </head>
      <body className="flex min-h-dvh flex-col">
        <ApiProvider>
          <TooltipProvider>
            <Header />
            <main id="main" className="mx-auto w-full max-w-336 grow px-4 pt-8 pb-16 sm:px-6">
              <DiskNotice />
              {children}
            </main>
            <Footer />
          </TooltipProvider>
        </ApiProvider>
      </body>
    </html>
  );
}
