/** Who is playing on this device. */

import { Outbox } from "../play/outbox.js";
import { read, write } from "../ui/storage.js";

/**
 * The server hands a guest's games to the account that logs in next in the same browser. Note that here too, so
 * that the guest's waiting moves go to that account and to no other.
 * @param {string} player
 * @param {boolean} isMember
 * @returns {Outbox} The player's.
 */
export function recognise(player, isMember) {
  const guest = read("guest");
  if (isMember && guest) write("claimed", { [guest]: player, ...read("claimed") });
  write("guest", isMember ? null : player);
  return new Outbox(player);
}
