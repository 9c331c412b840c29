<script lang="ts">
  import icon from "../../../icons/icon.svg";
</script>

<p class="line"><img src={icon} alt="" width="26" height="26" /> Steward</p>

<style>
  p {
    font-size: 1rem;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
</style>
